import shutil

from playwright.async_api import async_playwright, expect


async def test_the_page_signs_in_and_shows_remembered_markup_as_text(world):
    await world.start("context", "kernel")
    said = "The wifi password is <img src=x onerror=alert(1)>."
    await world.store({"text": said, "speaker": "Ines"})

    async with async_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page()
        await page.goto(str(world.kernel.base_url))
        await page.get_by_label("Paste the token").fill("wrong")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("alert")).to_contain_text("not this Annie's token")
        await page.get_by_label("Paste the token").fill(world.settings.token.get_secret_value())
        await page.keyboard.press("Enter")
        await page.get_by_label("Ask about").fill("What is the wifi password?")
        await page.keyboard.press("Enter")

        await expect(page.locator(".answer")).to_have_text(f"Ines, today at 09:00: “{said}”")
        assert await page.locator("img").count() == 0

        await page.get_by_label("Listening level").select_option("paused")
        await expect(page.get_by_role("status")).to_contain_text("Not listening")
        assert (await world.kernel.get("/v1/listening")).json()["level"] == "paused"
        await browser.close()
