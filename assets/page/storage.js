// A browser can refuse storage. The page then works until it is reloaded.

export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // The value is still of use until then.
  }
  return value;
}
