import { createContext, use } from "react";
import type { Schemas } from "@/api/client";

export const OwnerContext = createContext<Schemas["Session"]>({
  owner: "you",
  timezone: "UTC",
  inner_life: false,
});

export function useOwner(): Schemas["Session"] {
  return use(OwnerContext);
}
