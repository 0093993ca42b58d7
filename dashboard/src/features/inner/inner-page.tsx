import { Route, Switch } from "wouter";
import { NoPage } from "@/components/no-page";
import { Page } from "@/components/page";
import { Tabs } from "@/components/tabs";
import { useRefreshOn } from "@/features/events/feed";
import { useOwner } from "@/lib/owner";
import { FeelingView } from "./feeling/feeling-view";
import { IdentityView } from "./identity/identity-view";
import { JournalView } from "./journal/journal-view";
import { Leaf } from "./journal/leaf";
import { MoodView } from "./mood/mood-view";
import { Off } from "./parts/notice";
import { ThoughtsView } from "./thoughts/thoughts-view";
import { TrustView } from "./trust/trust-view";

const TABS = [
  { path: "/inner", name: "Feeling", parts: [""] },
  { path: "/inner/thoughts", name: "Thoughts", parts: ["thoughts"] },
  { path: "/inner/journal", name: "Journal", parts: ["journal"] },
  { path: "/inner/identity", name: "Identity", parts: ["identity"] },
  { path: "/inner/trust", name: "Trust", parts: ["trust"] },
  { path: "/inner/mood", name: "Your mood", parts: ["mood"] },
];

export default function InnerPage() {
  useRefreshOn(["jellyfish", "phoenix", "basilisk", "pigeon", "golem", "cuttlefish"]);
  return (
    <Page title="Inner life" aside={<Tabs label="Inner life" tabs={TABS} />}>
      {!useOwner().inner_life && (
        <Off setting="ANNIE_INNER_LIFE">
          Her inner life is off. What she kept before can still be read and erased here.
        </Off>
      )}
      <Switch>
        <Route path="/inner" component={FeelingView} />
        <Route path="/inner/thoughts" component={ThoughtsView} />
        <Route path="/inner/journal" component={JournalView} />
        <Route path="/inner/journal/:id">{({ id }) => <Leaf key={id} id={id} />}</Route>
        <Route path="/inner/identity" component={IdentityView} />
        <Route path="/inner/trust" component={TrustView} />
        <Route path="/inner/mood" component={MoodView} />
        <Route component={NoPage} />
      </Switch>
    </Page>
  );
}
