"""`annie connect` and `annie accounts`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from annie import Annie, AnnieError
from annie.cli.connecting.listing import accounts_of, show_accounts
from annie.cli.doctor.report import run_checks
from annie.cli.output import say
from annie.core.clock import SystemClock
from annie.core.home import open_home

accounts = typer.Typer()

_NONE = "No account is connected. Add one with `annie connect`."


def _option(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def connect(
    name: Annotated[
        str, typer.Argument(help="Such as work. One that exists is repaired.", show_default=False)
    ] = "",
    address: Annotated[str, _option("EMAIL", "Enough for a well-known provider.")] = "",
    provider: Annotated[
        str, _option("NAME", "gmail, outlook, microsoft365, icloud, fastmail, yahoo or proton.")
    ] = "",
    imap: Annotated[str, _option("HOST:PORT", "The incoming server.")] = "",
    smtp: Annotated[str, _option("HOST:PORT", "The outgoing server, or none.")] = "",
    calendar: Annotated[
        bool, typer.Option("--calendar", help="The provider's calendar, instead of its mail.")
    ] = False,
    caldav: Annotated[str, _option("URL", "A CalDAV server, or one calendar on it.")] = "",
    ics: Annotated[
        bool, typer.Option("--ics", help="A subscription. Its address is asked for, as a secret.")
    ] = False,
    user: Annotated[str, _option("NAME", "The login, if it is not the address.")] = "",
    password_stdin: Annotated[
        bool, typer.Option("--password-stdin", help="Use a password, even in place of OAuth.")
    ] = False,
    certificate: Annotated[
        Path | None, _option("FILE", "Trust this PEM file, for a server that signs its own.")
    ] = None,
    client_id: Annotated[str, _option("ID", "Sign in by OAuth 2, with your own client.")] = "",
    token_url: Annotated[str, _option("URL", "For another provider's OAuth 2.")] = "",
    device_url: Annotated[str, _option("URL", "Its endpoint for a device code.")] = "",
    authorize_url: Annotated[str, _option("URL", "Or its page for consent.")] = "",
    scope: Annotated[str, _option("SCOPES", "What to ask it for.")] = "",
) -> None:
    """Add or repair a mail or calendar account, and test it. Secrets are asked for, or piped."""
    from annie.cli.connecting.connector import Connector
    from annie.cli.connecting.plan import Plan

    asked = {"mail": imap or smtp, "caldav": calendar or caldav, "ics": ics}
    kinds = [kind for kind, is_asked in asked.items() if is_asked]
    if len(kinds) > 1:
        raise AnnieError("Mail, a calendar and a subscription are connected one at a time.")
    if "@" in name and not address:
        name, address = "", name
    flags = Plan(
        kind="".join(kinds),
        address=address,
        user=user,
        provider=provider,
        imap=imap,
        smtp=smtp,
        caldav=caldav,
        certificate=str(certificate.absolute()) if certificate else "",
        client_id=client_id,
        token_url=token_url,
        device_url=device_url,
        authorize_url=authorize_url,
        scope=scope,
        wants_password=password_stdin,
    )
    Connector(open_home(), SystemClock()).connect(name, flags)


@accounts.callback(invoke_without_command=True)
def list_accounts(context: typer.Context) -> None:
    """List the mail and calendar accounts. Fails if one is in trouble, and says what to do."""
    from annie.cli.connecting.restored import awaiting
    from annie.core.accounts.store import AccountStore
    from annie.core.accounts.trouble import absence

    if context.invoked_subcommand is not None:
        return
    settings = open_home()
    if found := accounts_of(settings):
        show_accounts(found)
        is_well = not (found.problems or any(one.advice for one in found.accounts))
        is_empty = not found.accounts
    else:
        contents = AccountStore(settings.home).contents()
        for one in contents.accounts:
            say(f"{one.name} ({one.kind}): not being read, since Annie is not running.")
        problems = [*contents.problems, *map(absence, awaiting(settings.home))]
        for problem in problems:
            say(problem, "yellow")
        is_well, is_empty = not problems, not contents.accounts
    if not is_well:
        raise typer.Exit(1)
    if is_empty:
        say(_NONE)


@accounts.command("test")
def try_accounts(name: Annotated[str, typer.Argument(show_default=False)] = "") -> None:
    """Sign in to every account now, or to the named one. Nothing is sent or changed."""
    from annie.cli.connecting.checkup import account_checks

    settings, wanted = open_home(), f"account {name}".casefold()
    checks = [one for one in account_checks(settings) if not name or one[0].casefold() == wanted]
    if not checks:
        raise _unknown(name) if name else AnnieError(_NONE)
    try:
        run_checks(checks)
    finally:  # So that her status agrees, and a mended account need not sit out its wait.
        with suppress(AnnieError), Annie(settings.home, timeout=10) as annie:
            annie.check_accounts(name or None)


@accounts.command()
def remove(
    name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Delete an account's credentials, and what she fetched from it and learned about it."""
    from annie.cli.connecting.restored import recalled, stop_awaiting
    from annie.core.accounts.store import AccountStore

    settings = open_home()
    if not recalled(name, settings):
        raise _unknown(name)
    if not yes:
        typer.confirm(f"Remove “{name}”, with her copies of it and its rules?", abort=True)
    AccountStore(settings.home).remove(name)
    stop_awaiting(settings.home, name)
    # The kernel acts on a removal before it answers.
    when = "are deleted" if accounts_of(settings) else "will be deleted when she next starts"
    say(f"Removed “{name}”. Her copies {when}. Nothing changed at the provider.")


def _unknown(name: str) -> AnnieError:
    return AnnieError(f"No account is called “{name}”. `annie accounts` lists them.")
