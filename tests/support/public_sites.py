"""Stand-ins for Open-Meteo, Wikipedia, NASA, arXiv and a feed. All their content is invented."""

import io
from datetime import date

from fastapi.responses import JSONResponse, Response
from PIL import Image

from tests.support.web_site import WebSite

ON_THIS_DAY = "api/rest_v1/feed/onthisday/selected/{:%m/%d}"
APOD = "wp-json/wp/v2/apod-basic"
ARXIV = "rss/physics.pop-ph+physics.hist-ph+math.HO+astro-ph.EP+q-bio.PE+physics.bio-ph"
_ROOTS = ("weather_url", "geocoding_url", "wikipedia_url", "nasa_url", "arxiv_url")


async def public_sites(world):
    """One site that stands in for them all. A page that a test does not set is a 404."""
    site = WebSite()
    site.url = await world.serve(site.app)
    world.configure(fetch_allow=site.url.removeprefix("http://"), **dict.fromkeys(_ROOTS, site.url))
    return site


def image(size=(800, 600), kind="JPEG", mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, kind)
    return file.getvalue()


def towns(*found):
    """Open-Meteo leaves `results` out when there are none."""
    return JSONResponse({"generationtime_ms": 0.5} | ({"results": found} if found else {}))


def forecast(day, wet_hours=()):
    hours = range(24)
    hourly = {
        "time": [f"{day}T{hour:02}:00" for hour in hours],
        "temperature_2m": [27.4 - abs(hour - 14) for hour in hours],
        "precipitation_probability": [80 if hour in wet_hours else 5 for hour in hours],
        "weather_code": [61 if hour in wet_hours else 2 for hour in hours],
    }
    return JSONResponse({"hourly_units": {"temperature_2m": "°C"}, "hourly": hourly})


def event(year, text, title, extract="", picture=None, description=""):
    page = {
        "type": "standard",
        "title": title,
        "description": description,
        "extract": extract,
        "content_urls": {"desktop": {"page": f"https://wiki.example/wiki/{title}"}},
    }
    if picture:
        page["thumbnail"] = {"source": picture, "width": 330, "height": 240}
        page["originalimage"] = {"source": picture, "width": 3300, "height": 2400}
    return {"text": text, "year": year, "pages": [page]}


def on_this_day(*events):
    return JSONResponse({"selected": events})


def apod(day, title, explanation, picture, media_type="image"):
    link = f"https://nasa.example/image-article/apod-{day}/"
    post = {
        "date": str(day),
        "post_id": 1,
        "title": title,
        "permalink": link,
        "url": link,
        "media_type": media_type,
        "explanation": f"<strong>Explanation:</strong> {explanation}",
        "credit": '<a href="https://people.example/">Ada Quill</a>',
        "copyright": "",
        "hdurl": picture,
    }
    return JSONResponse([post])


def rss(title, *items):
    return Response(
        '<?xml version="1.0" encoding="UTF-8"?><rss version="2.0" '
        'xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:media="http://search.yahoo.com/mrss/">'
        f"<channel><title>{title}</title>{''.join(items)}</channel></rss>",
        media_type="application/rss+xml",
    )


def item(title, description, link, day: date, picture=None, more=""):
    media = f'<media:content url="{picture}" medium="image"/>' if picture else ""
    return (
        f"<item><title>{title}</title><link>{link}</link><description><![CDATA[{description}]]>"
        f"</description><pubDate>{day:%a, %d %b %Y} 00:00:00 +0000</pubDate>{media}{more}</item>"
    )


def paper(title, abstract, day, number="2603.00001", announced="new"):
    description = f"arXiv:{number}v1 Announce Type: {announced} \nAbstract: {abstract}"
    more = f"<arxiv:announce_type>{announced}</arxiv:announce_type>"
    return item(title, description, f"https://arxiv.example/abs/{number}", day, more=more)
