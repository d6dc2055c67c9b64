import { z } from 'zod';
import { fields, refused, text } from '../schema/fields';
import { withRules } from '../schema/rules';

export const scopeSettings = withRules(
  fields({
    backend_azure_keyvault: z
      .object({
        dns_name: text("The vault's URL."),
        resource_id: text("The vault's Azure resource id."),
      })
      .describe('The Key Vault that the scope is a read-only view of.'),
    initial_manage_principal: text('users lets everyone manage the scope. Absent: only its creator can.'),
    scope: refused(z.string(), 'use spec.name'),
    scope_backend_type: z
      .enum(['DATABRICKS', 'AZURE_KEYVAULT'])
      .describe('Who stores the secrets. Absent: DATABRICKS.'),
  }),
  {
    rule: "has(self.backend_azure_keyvault) == (has(self.scope_backend_type) && self.scope_backend_type == 'AZURE_KEYVAULT')",
    message: 'a Key Vault scope needs both scope_backend_type: AZURE_KEYVAULT and backend_azure_keyvault',
  },
);
