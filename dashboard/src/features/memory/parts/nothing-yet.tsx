import { Link } from "wouter";
import { Empty } from "@/components/empty";

export function NothingYet({ children }: { children: string }) {
  return (
    <Empty>
      {children} <Link href="/today">Tell Annie something</Link>, or{" "}
      <Link href="/memory/import">import your past</Link>.
    </Empty>
  );
}
