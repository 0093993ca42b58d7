import type { ComponentProps } from "react";
import { Refusal } from "@/api/client";
import { Empty } from "@/components/empty";
import { Loaded } from "@/components/loaded";

/** `Loaded`, for what may be forgotten while it is on the screen. */
export function Remembered<Data>({ query, children }: ComponentProps<typeof Loaded<Data>>) {
  if (query.error instanceof Refusal && query.error.status === 404) {
    return <Empty>Annie does not remember this. It may have been forgotten.</Empty>;
  }
  return <Loaded query={query}>{children}</Loaded>;
}
