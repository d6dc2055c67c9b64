import { setConditions } from './conditions';

it('moves a transition time only with the status, and drops what is not given', () => {
  const condition = (type, status, reason = 'First') => ({ type, status, reason, message: '' });
  const first = setConditions(
    undefined,
    ['Ready', 'Stalled', 'Old'].map((type) => condition(type, 'False')),
    1500,
  );

  expect(setConditions(first, [condition('Ready', 'False', 'Second'), condition('Stalled', 'True')], 60_000)).toEqual([
    { ...condition('Ready', 'False', 'Second'), lastTransitionTime: '1970-01-01T00:00:01Z' },
    { ...condition('Stalled', 'True'), lastTransitionTime: '1970-01-01T00:01:00Z' },
  ]);
});
