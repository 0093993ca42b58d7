"""Sound texts for the fuzzer to start from. All are invented."""

MULTISTATUS = """<?xml version="1.0"?><multistatus xmlns="DAV:"><response><href>/a/</href>
<propstat><prop><getetag>"1"</getetag></prop><status>HTTP/1.1 200 OK</status></propstat>
</response></multistatus>"""

PLAIN_MAIL = """From: =?iso-8859-1?q?Jos=E9?= <jose@a.example>
To: "Haddad, Noor" <noor@b.example>, team: a@b.c;
Subject: =?utf-8?b?SW52b2ljZQ==?= 12
Date: 1 Mar 26 09:00 EST
List-Id: <news.a.example>
Content-Type: text/plain; charset=iso-8859-1; format=flowed; name*0*=utf-8''a%20b
Content-Transfer-Encoding: quoted-printable

Your bill of =A3 40.20 is due on 04/05/2026.

--=20
Jos=E9

On Sun, 1 Mar 2026, Noor <noor@b.example> wrote:
> Hello
"""

MIME_MAIL = """From: Priya Nair <priya@a.example>
To: noor@b.example
Date: Sun, 01 Mar 2026 09:00:00 +0100
Subject: =?utf-8?q?R=C3=A9?=: {0}
Message-Id: <1@a.example>
References: <0@a.example>
Authentication-Results: mx.example; dkim=pass header.d=a.example; dmarc=pass
Content-Type: multipart/mixed; boundary="part"

--part
Content-Type: text/html; charset="utf-8"

<p>Please pay $1,240.50 for the {0} by 5 March.</p><blockquote>Old</blockquote>
--part
Content-Type: application/pdf
Content-Transfer-Encoding: base64
Content-Disposition: attachment; filename*=utf-8''bill%20%C3%A9.pdf

JVBERg==
--part--
"""

FEED = """<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"><channel>
<title>Hedge</title><item><title>Owls &amp; bats &#233;</title><link>/owls?a=1</link><guid>1</guid>
<description><![CDATA[<p>Owls nest <b>early</b>.</p>]]></description>
<pubDate>Sun, 01 Mar 2026 09:00:00 +0100</pubDate><itunes:duration>1:02:03</itunes:duration>
<enclosure url="https://a.example/1.mp3" length="12" type="audio/mpeg"/></item></channel></rss>"""

FORUM = """{"success": true, "posts": [{"id": "1", "title": "On tides", "content": "They turn.",
"upvotes": 12, "downvotes": 0, "created_at": "2026-03-01T12:00:00.1+00:00",
"author": {"name": "Crab"}, "submolt": {"name": "general"}}]}"""

PAGE = """<html><head><meta charset="utf-8"><title>Soup</title><script type="application/ld+json">
{"@context": "https://schema.org", "@type": "Recipe", "name": "Soup", "totalTime": "PT20M",
"recipeYield": 4, "recipeIngredient": ["2 leeks"], "recipeInstructions": ["Boil them."]}
</script></head><body><article><h1>Soup</h1><p>It is good, and quick.</p></article></body></html>"""

RECIPE = "Soup\n\nIngredients:\n- 2 leeks\n- 1/2 l stock\n\nMethod:\n1. Boil for 20 minutes.\n"

MARKDOWN = """# Plan 😀

1. **Bold _and_** `code`, ~~not~~ [a link](https://a.example "t") ![x](y) <b>&amp;
   - inner

> quoted

```python
def f(): pass
```

| a | b |
|---|--:|
| 1 | 2 |
"""

SKILL = """---
name: "Gifts"
description: >
  Finds a gift.
version: 1.10
triggers: [find a gift, &a "present for", *a]
---
Ask whom it is for.
"""

RULES = """- Keep replies under 50 words.
- Two sentences max.
- Never say "delve" or "tapestry", and don't use emoji.
"""

ENTITY = """---
id: owner
name: Noor
born: 1990-02-03
tags: [a, {b: 1.5}, !!int "7"]
---

# Noor

## Your notes

<!-- annie:yours -->
works at: [[Birch]]
<!-- annie:end -->

- Likes tea · Mira, 2026-03-01: “Noor likes tea” ^annie0123abcd

<!-- annie:kept owner 0123abcd -->
"""

SETTINGS = """# Mine
export ANNIE_OWNER="Noor ${HOME}"
ANNIE_TIMEZONE=Europe/Lisbon
ANNIE_LANGUAGE='en'
ANNIE_CACHE=~/cache
ANNIE_QUIET_HOURS=22:00-07:00
ANNIE_LISTENING_SCHEDULE=mon-fri 09:00-17:00 background; 23:00-06:30 paused
ANNIE_PUBLIC_URL=https://a.example:8443/x
ANNIE_REDIS_URL=redis://a.example:6379/0
ANNIE_ALLOWED_HOSTS=a.example,[::1]
ANNIE_SPEAKER_THRESHOLDS=0.25,0.4,0.5
ANNIE_PLACE=41.15,-8.61
ANNIE_FEEDS=https://a.example/feed
ANNIE_CODE_FOLDERS=~/code
ANNIE_TOOL_TIERS=delete_note=3
ANNIE_FETCH_ALLOW=nas.example:8080
"""

MCP = """{"mcpServers": {"a": {"command": "a", "args": ["-x"], "env": {"A": 1}, "seconds": 5},
"b": {"url": "https://a.example/mcp", "headers": {"K": "v"}, "tier": 1, "tiers": {"t": 0}}}}"""

MODEL_TEXTS = (
    '<think>Plan.</think><tool_call>\n{"name": "f", "arguments": {"a": [1, "b"]}}\n</tool_call>',
    '```json\n{"name": "f", "parameters": "{}"}\n```',
    "<thinking>a<final>Hello</final>",
)
