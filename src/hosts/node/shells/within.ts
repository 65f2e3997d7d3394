/** The first of the promises' values, or undefined if none comes in time. It leaves no timer behind. */
export async function within<T>(ms: number, ...promises: PromiseLike<T>[]): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), ms)));
  try {
    return await Promise.race([...promises, late]);
  } finally {
    clearTimeout(timer);
  }
}
