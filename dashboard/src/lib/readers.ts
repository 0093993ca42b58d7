/** The components that read a value which is kept outside React, by `useSyncExternalStore`. */
export function readers() {
  const all = new Set<() => void>();
  return {
    subscribe(reader: () => void) {
      all.add(reader);
      return () => void all.delete(reader);
    },
    tell() {
      for (const reader of all) reader();
    },
  };
}
