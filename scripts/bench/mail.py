"""Mail on real Dovecot, with no model: how fast it is sorted, and how little is downloaded.

    python scripts/bench/mail.py [MESSAGES…]    the size of each mailbox; 1000 and 50000 by default

The mail is invented. Dovecot runs on this machine, and its own log counts the bytes.
"""

import os
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx
import psutil
from harness import from_tests, http_to, machine, percentiles, scratch_home
from imapclient import IMAPClient

from annie.core.accounts.account import MailAccount, Server
from annie.core.accounts.store import AccountStore

running_dovecot = from_tests("dovecot").running_dovecot
letter: Callable[..., bytes] = from_tests("mail").letter

KINDS = 200
WORDS = "garden lease ticket autumn parcel meeting invoice river school recipe train".split()  # noqa: SIM905
QUESTIONS = ("Any mail from Friend 3?", "Search my mail for parcel", "Read my latest email")


def invented(number: int) -> bytes:
    """Half are newsletters in HTML, a fifth bills, and one in twenty has an attachment."""
    chance = random.Random(number)

    def prose(sentences: int) -> list[str]:
        return [f"The {' '.join(chance.choices(WORDS, k=11))}." for _ in range(sentences)]

    if number % 2 == 0:
        rows = "".join(f'<tr><td style="{"margin:0;" * 50}">{one}</td></tr>\n' for one in prose(70))
        news = {"sender": f"Shop {number} <news@shop{number}.example>", "list_id": "<news>"}
        return letter(
            "This week's offers", html=f"<table>{rows}</table>", message_id="<ID>", **news
        )
    if number % 5 in (0, 1):
        bill = f"Your bill of £{number}.50 is due on 28 March.\n" + "\n".join(prose(10))
        return letter("Your bill", bill, sender=f"billing@firm{number}.example", message_id="<ID>")
    text = "\n".join(["Hi,", *prose(6), "Could you send me the form by Friday?"])
    scan = [("scan.pdf", chance.randbytes(200_000))] * (number % 20 == 3)
    sender = f"Friend {number} <friend{number}@example.org>"
    return letter("The form", text, sender=sender, attachments=scan, message_id="<ID>")


def fill(dovecot: Any, user: str, count: int) -> int:
    """One message every half hour, up to now. Returns the mailbox's bytes."""
    kinds, maildir, size = [invented(n) for n in range(KINDS)], dovecot.maildir(user), 0
    for folder in (maildir, *(maildir / name for name in ("cur", "new", "tmp"))):
        folder.mkdir()
        dovecot.own(folder)
    for number in range(count):
        raw = kinds[number % KINDS].replace(b"<ID>", f"<{number}@bench.example>".encode())
        at = int((datetime.now(UTC) - timedelta(minutes=30 * (count - number))).timestamp())
        file = maildir / "cur" / f"{at}.{number},S={len(raw)},W={len(raw)}:2,"
        size += file.write_bytes(raw)
        os.utime(file, (at, at))
        dovecot.own(file)
    with IMAPClient("127.0.0.1", dovecot.port, ssl=False) as client:
        client.login(user, user)
        client.select_folder("INBOX")  # A real server has indexed its mail long before.
    return size


def traffic(dovecot: Any, user: str) -> Counter[str]:
    """The server's own totals for all of a user's sessions, such as `out` for its bytes."""
    time.sleep(2)  # The log follows a connection's end.
    totals: Counter[str] = Counter()
    for name, value in re.findall(r" (\w+)=(\d+)", " ".join(dovecot.traffic(user))):
        totals[name] += int(value)
    return totals


def processor_seconds(home: Path) -> float:
    """Of the home's services, its Postgres and its Redis."""
    return sum(
        sum(one.info["cpu_times"][:4])
        for one in psutil.process_iter(["environ", "cwd", "cpu_times"])
        if (one.info["environ"] or {}).get("ANNIE_HOME") == str(home)
        or Path(one.info["cwd"] or "/").is_relative_to(home)
    )


def read_all(kernel: httpx.Client) -> None:
    """The route stops waiting after a minute, which a busy machine can take."""
    (account,) = kernel.post("/v1/accounts/check").raise_for_status().json()["accounts"]
    while account["state"] == "new":
        time.sleep(0.1)
        (account,) = kernel.get("/v1/accounts").json()["accounts"]
    assert account["state"] == "ok", account["advice"]


def sorted_piles(kernel: httpx.Client, count: int) -> dict[str, int]:
    mail: list[Any] = []
    while len(mail) < count:
        page = kernel.get("/v1/mail/triage", params={"limit": count}).raise_for_status()
        mail = page.json()["mail"]
    return dict(Counter(one["pile"] for one in mail))


def asked(kernel: httpx.Client, question: str) -> float:
    began = time.perf_counter()
    kernel.post("/v1/chat", json={"message": question}).raise_for_status()
    return time.perf_counter() - began


def measure(dovecot: Any, count: int) -> None:
    dovecot.add_user(user := f"box{count}", user)
    size = fill(dovecot, user, count)
    imap = Server(host="127.0.0.1", port=dovecot.port, security="none")
    account = MailAccount(
        name="home", address="noor@example.com", user=user, password=user, imap=imap
    )
    with scratch_home("context", "kernel", "worker") as settings:
        kernel = http_to(settings, "kernel", 600)
        before, worked = traffic(dovecot, user), processor_seconds(settings.home)
        began = time.perf_counter()
        AccountStore(settings.home).save(account)
        read_all(kernel)
        fetched = time.perf_counter() - began
        kept = kernel.get("/v1/mail/messages", params={"limit": 1}).json()["total"]
        piles = sorted_piles(kernel, kept)
        seconds, worked = time.perf_counter() - began, processor_seconds(settings.home) - worked
        after = traffic(dovecot, user)
        first = after - before
        read_all(kernel)
        again = traffic(dovecot, user) - after
        answers = [asked(kernel, question) for question in QUESTIONS * 5]
    print(f"A mailbox of {count:,} messages and {size / 1e6:,.0f} MB:")
    print(
        f"  the server sent {first['body_count']:,} bodies, and {first['out'] / 1e6:.1f} MB in all"
    )
    print(f"  {kept:,} fetched in {fetched:.1f} s and sorted by {seconds:.1f} s: {piles}")
    print(f"  processor time for that: {worked:.1f} s")
    print(f"  a look that finds nothing new: {again['out']:,} bytes")
    print(f"  a question: {percentiles(answers)}", flush=True)


if __name__ == "__main__":
    print(machine())
    with running_dovecot() as server:
        for messages in sys.argv[1:] or ("1000", "50000"):
            measure(server, int(messages))
