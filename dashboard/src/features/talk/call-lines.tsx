import { useState } from "react";
import { api, type Schemas } from "@/api/client";
import { Bubble, SILENCE, Words } from "@/components/bubble";
import { Failure } from "@/components/loaded";
import { isUnfinished } from "@/features/events/queue";
import { Choices } from "@/features/jobs/approval-card";
import type { Line } from "./transcript";

const LOOK_MS = 500;

type Props = { lines: readonly Line[]; onDecided: () => void };

export function CallLines({ lines, onDecided }: Props) {
  return lines.map(({ key, type, text, citations, approval, isLeft }) =>
    type === "notice" || type === "voiceless" ? (
      <p key={key} className="quiet" dir="auto">
        {text}
      </p>
    ) : (
      <Bubble key={key} from={type === "heard" ? "owner" : "annie"} foot={isLeft && SILENCE}>
        <Words text={text} citations={citations} />
        {approval && <Asked approval={approval} onDecided={onDecided} />}
      </Bubble>
    ),
  );
}

function Asked({ approval, onDecided }: { approval: string; onDecided: () => void }) {
  const [decided, setDecided] = useState<Schemas["Approval"]>();
  function settle(outcome: Schemas["Approval"]) {
    setDecided(outcome);
    onDecided();
  }
  if (!decided) return <Choices id={approval} onDecided={settle} />;
  return (
    <>
      <p className="quiet">You {decided.state} it.</p>
      {decided.state === "approved" && <Outcome taskId={decided.task_id} />}
    </>
  );
}

function Outcome({ taskId }: { taskId: string }) {
  const { data, error } = api.useQuery(
    "get",
    "/v1/tasks/{task_id}",
    { params: { path: { task_id: taskId } } },
    { refetchInterval: ({ state }) => (!state.data || isUnfinished(state.data.state)) && LOOK_MS },
  );
  if (!data) return <Failure error={error} />;
  return <Words text={data.result || data.error || ""} citations={data.citations} />;
}
