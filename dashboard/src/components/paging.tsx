/** The options of an infinite query over a list that pages with `limit` and `offset`. */
export function byOffset<Page>(limit: number, hasMore: (last: Page, read: number) => boolean) {
  return {
    pageParamName: "offset",
    initialPageParam: 0,
    getNextPageParam: (last: Page, pages: Page[]) =>
      hasMore(last, pages.length * limit) ? pages.length * limit : undefined,
  };
}

/** What arrives between two pages shifts the second, which then repeats an item. */
export function distinct<Item extends { id: unknown }>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

type Props = {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
  children: string;
};

export function More({ query, children }: Props) {
  if (!query.hasNextPage) return null;
  return (
    <button type="button" disabled={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
      {children}
    </button>
  );
}
