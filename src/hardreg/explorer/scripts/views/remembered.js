// What outlasts a reload. A browser may refuse the storage, and then nothing is remembered.

export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`hardreg ${key}`));
  } catch {
    return null;
  }
}

export function remember(storage, key, value) {
  try {
    window[storage].setItem(`hardreg ${key}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
