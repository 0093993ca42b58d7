from prometheus_client.parser import text_string_to_metric_families

from annie.core.backups import RECORD, BackupRecord
from annie.core.clients import KernelClient
from annie.core.wire.upkeep import Report, UpkeepStep
from tests.support.omi import heard, post, said
from tests.support.world import eventually


async def scrape(client):
    text = (await client.get("/metrics")).raise_for_status().text
    families = list(text_string_to_metric_families(text))
    samples = [sample for family in families for sample in family.samples]
    assert len({family.name for family in families}) == len(families)
    assert len({(one.name, *sorted(one.labels.items())) for one in samples}) == len(samples)

    def total(name, **labels):
        return sum(
            s.value for s in samples if s.name == name and labels.items() <= s.labels.items()
        )

    return text, total


async def test_metrics_count_what_happens_and_hold_nothing_that_was_sent(
    world, model, telegram, secret
):
    await world.start("context", "kernel", "voice")

    async def scrape_all():
        texts, totals = zip(
            *[await scrape(c) for c in (world.kernel, world.context, world.voice)], strict=True
        )
        return "".join(texts), lambda name, **labels: sum(one(name, **labels) for one in totals)

    _, before = await scrape_all()  # Earlier tests in this process have been counted too.

    await post(world, said(f"The code is {secret}."))
    await world.chat(f"Write a poem about {secret}")
    await world.context.get(f"/v1/segments/{secret}", params={"q": secret})
    await world.kernel.get(f"/v1/tasks/{secret}", headers={"Host": f"{secret}.example"})
    await world.kernel.get(f"/{secret}")
    await world.kernel.request("PROPFIND", "/health")
    await world.store("Something to understand.")
    assert (await scrape(world.context))[1]("annie_backlog", stage="understanding") >= 1
    await world.start("worker", "telegram")
    await heard(world)
    await world.routine("briefing")

    async def have_reported():
        text, _ = await scrape(world.kernel)
        return all(f'",service="{name}"' in text for name in ("worker", "telegram"))

    await eventually(have_reported)
    text, after = await scrape_all()

    def rise(name, **labels):
        return after(name, **labels) - before(name, **labels)

    requests = "annie_requests_total"
    assert rise(requests, service="voice", route="/omi/{secret}/transcript", status="200") == 1
    assert rise(requests, route="/v1/segments/{segment_id:path}", status="404") == 1
    assert rise(requests, service="kernel", route="none", status="403") == 1
    assert rise(requests, method="OTHER") == 1
    assert rise("annie_request_seconds_count", route="/v1/chat") == 1
    assert (
        rise(
            "annie_model_call_seconds_count", service="kernel", backend="local", outcome="answered"
        )
        >= 1
    )
    assert after("annie_model_output_tokens_total", backend="local") > 0
    assert after("annie_processes", service="worker", state="up") == 1
    assert after("annie_routine_runs", routine="briefing", state="done") == 1
    done_at = after("annie_routine_done_timestamp_seconds", routine="briefing")
    assert done_at == world.clock.now().timestamp()
    for private in (secret, world.settings.omi_secret.get_secret_value(), world.settings.owner):
        assert private not in text

    assert "annie_backup_timestamp_seconds{" in text
    assert after("annie_backup_timestamp_seconds") == 0

    await world.stop("worker", "telegram")
    now = world.clock.now()
    (world.home / RECORD).write_text(BackupRecord(drilled_at=now).model_dump_json())
    failed = UpkeepStep(name="backup", state="failed", seconds=1, advice=secret)
    async with KernelClient(world.settings) as kernel:
        await kernel.report_upkeep(Report(run="night", began_at=now, ended_at=now, steps=[failed]))
    text, later = await scrape(world.kernel)
    assert (later("annie_processes"), secret in text) == (0, False)
    assert later("annie_upkeep_steps", step="backup", state="failed") == 1
    for night in ("upkeep", "drill"):
        assert later(f"annie_{night}_timestamp_seconds") == now.timestamp()
