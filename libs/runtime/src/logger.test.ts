import { createLogger } from './logger';

it('logs an error by its name, message and stack alone, under any key', () => {
  const lines = [];
  const log = createLogger('info', { write: (line) => lines.push(JSON.parse(line)) });
  const error = Object.assign(new TypeError('refused', { cause: new Error('s3cret') }), { token: 's3cret' });
  const described = { name: 'TypeError', message: 'refused', stack: error.stack };

  log.debug('hidden');
  log.error(error);
  log.child({ controller: 'job' }).warn({ failure: error }, 'again');

  expect(lines).toEqual([
    { level: 'error', time: expect.any(String), msg: 'refused', err: described },
    { level: 'warn', time: expect.any(String), msg: 'again', controller: 'job', failure: described },
  ]);
});
