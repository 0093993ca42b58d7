import { useMutation } from "@tanstack/react-query";
import { http } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Failure } from "@/components/loaded";

async function signOut(everywhere: boolean) {
  await http.DELETE("/v1/session", { params: { query: { everywhere } } });
  location.reload(); // It drops all that the page holds.
}

export function SignOut() {
  const here = useMutation({ mutationFn: () => signOut(false) });
  return (
    <div className="row">
      <button type="button" onClick={() => here.mutate()}>
        Sign out
      </button>
      <Confirm
        label="Sign out everywhere"
        title="Sign out everywhere?"
        verb="Sign every browser out"
        className=""
        act={() => signOut(true)}
      >
        <p>Each browser and phone will need a new link, and links not yet used stop working.</p>
      </Confirm>
      <Failure error={here.error} />
    </div>
  );
}
