import { jitter, sleep, systemClock, VirtualClock } from '.';

it('fires virtual timers in order, including those that a promise sets on the way', async () => {
  const clock = new VirtualClock();
  const fired = [];
  clock.after(30, () => fired.push(['late', clock.monotonic()]));
  clock.after(5, () => fired.push(['cancelled']))();
  const chain = sleep(clock, 10)
    .then(() => sleep(clock, 10))
    .then(() => fired.push(['chained', clock.monotonic()]));

  await clock.advance(29);
  expect(fired).toEqual([['chained', 20]]);
  await clock.advance(1);
  await chain;
  expect(fired[1]).toEqual(['late', 30]);
});

it('ends a sleep with the reason of its signal, aborted before or during it', async () => {
  const stop = new AbortController();
  const sleeping = sleep(new VirtualClock(), 1000, stop.signal);
  stop.abort(new Error('stopping'));

  await expect(sleeping).rejects.toThrow('stopping');
  await expect(sleep(new VirtualClock(), 1000, stop.signal)).rejects.toThrow('stopping');
});

it('jitters below the interval, alike for one seed', () => {
  const draw = (seed) => {
    const clock = new VirtualClock({ seed });
    return Array.from({ length: 200 }, () => jitter(clock, 1000));
  };
  expect(draw(7)).toEqual(draw(7));
  expect(draw(7)).not.toEqual(draw(8));
  expect(draw(7).filter((ms) => ms < 900 || ms > 1000)).toEqual([]);
});

it('waits out a timer longer than Node allows', () => {
  jest.useFakeTimers();
  const callback = jest.fn();
  const day = 24 * 3_600_000;
  systemClock.after(30 * day, callback);

  jest.advanceTimersByTime(29 * day);
  expect(callback).not.toHaveBeenCalled();
  jest.advanceTimersByTime(day);
  expect(callback).toHaveBeenCalledTimes(1);
  jest.useRealTimers();
});
