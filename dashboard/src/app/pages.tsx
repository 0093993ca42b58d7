import { lazy } from "react";
import { Route, Switch } from "wouter";
import { NoPage } from "@/components/no-page";
import { Page } from "@/components/page";

const Reef = lazy(() => import("@/features/reef/reef-page"));
const Catalogue = lazy(() => import("@/features/creatures/catalogue-page"));
const Jobs = lazy(() => import("@/features/jobs/jobs-page"));
const TimeTravel = lazy(() => import("@/features/time/time-page"));
const Today = lazy(() => import("@/features/today/today-page"));
const Talk = lazy(() => import("@/features/talk/talk-page"));
const Memory = lazy(() => import("@/features/memory/memory-page"));
const Inner = lazy(() => import("@/features/inner/inner-page"));
const Status = lazy(() => import("@/features/status/status-page"));

/** The kernel lists the same first parts of paths, in `kernel/dashboard/routes.py`. */
export function Pages() {
  return (
    <Switch>
      <Route path="/" component={Reef} />
      <Route path="/creatures" component={Catalogue} />
      <Route path="/jobs/*?" component={Jobs} />
      <Route path="/time" component={TimeTravel} />
      <Route path="/today" component={Today} />
      <Route path="/talk" component={Talk} />
      <Route path="/memory/*?" component={Memory} />
      <Route path="/inner/*?" component={Inner} />
      <Route path="/status" component={Status} />
      <Route>
        <Page title="Not found">
          <NoPage />
        </Page>
      </Route>
    </Switch>
  );
}
