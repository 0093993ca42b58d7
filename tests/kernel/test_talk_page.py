import shutil
import wave

from playwright.async_api import async_playwright, expect

from annie.core.wire.talk import Said
from tests.support.sound import hiss, pcm

SAID = "The spare key is under the <img src=x> flowerpot."
SPY = """
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  if (this.buffer.getChannelData(0).some((one) => one > 0.1)) document.body.dataset.played = 1;
  start.call(this, when);
};
window.WebSocket = class extends WebSocket {
  constructor(...given) { window.socket = super(...given); }
};
"""


async def test_a_question_into_the_microphone_is_answered_aloud_and_in_text(world, tmp_path):
    await world.start("context", "kernel", "voice")
    await world.store({"text": SAID, "speaker": "Ines"})
    with wave.open(str(microphone := tmp_path / "microphone.wav"), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes(hiss(1) + pcm("question") + hiss(1))
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    flags.append(f"--use-file-for-fake-audio-capture={microphone}%noloop")

    async with async_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = await playwright.chromium.launch(executable_path=chromium, args=flags)
        page = await browser.new_page()
        page.set_default_timeout(120_000)
        addresses, errors = [], []
        page.on("websocket", lambda socket: addresses.append(socket.url))
        page.on("pageerror", lambda error: errors.append(error))
        await page.add_init_script(SPY)
        await page.goto(str(world.kernel.base_url))
        await page.get_by_role("link", name="Talk with her").click()
        await page.get_by_label("Paste the token").fill(world.settings.token.get_secret_value())
        await page.keyboard.press("Enter")
        await page.get_by_role("button", name="Tap to talk").click()

        await page.locator(".reply", has_text=f"Ines, today at 09:00: “{SAID}”").first.wait_for()
        await page.wait_for_selector("body[data-played]")
        assert await page.locator(".heard", has_text="spare key").count()

        # As if she had asked on this call, so that no second recording is needed.
        invited = await world.kernel.post("/v1/people", json={"name": "Mira", "role": "contact"})
        pairing = {"code": invited.json()["code"], "chat": 5, "is_group": False, "account": "M"}
        await world.kernel.post("/v1/pairings", json=pairing)
        await world.chat('Send "Dinner is ready" to Mira', channel="talk")
        [approval] = await world.listed("approvals")
        asked = Said(type="reply", text=approval["written"], approval=approval["id"])
        await page.evaluate("data => socket.onmessage({data})", asked.model_dump_json())
        await page.get_by_role("button", name="Approve").click()
        await page.get_by_text("It is on its way to Mira.").wait_for()

        await world.stop("voice")
        await expect(page.get_by_role("alert")).to_contain_text("voice service", timeout=60_000)
        assert addresses == [f"ws://127.0.0.1:{world.settings.kernel_port}/v1/talk"]
        assert (await page.locator("img").count(), errors) == (0, [])
        await browser.close()
