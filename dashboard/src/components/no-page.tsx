export function NoPage() {
  return <p>There is no page at this address.</p>;
}
