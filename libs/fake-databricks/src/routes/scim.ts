import type { Handler } from './call';

export const scimRoutes = {
  'GET /api/2.0/preview/scim/v2/Me': ({ caller }) => ({
    schemas: ['urn:ietf:params:scim:schemas:core:2.0:User'],
    id: caller.id,
    userName: caller.name,
    active: true,
    groups: caller.groups.map((display) => ({ display, type: 'direct' })),
  }),
} satisfies Record<string, Handler>;
