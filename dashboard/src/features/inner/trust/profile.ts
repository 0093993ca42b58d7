import type { MethodResponse } from "openapi-react-query";
import type { api } from "@/api/client";

export type Profile = MethodResponse<typeof api, "get", "/v1/trust">;
