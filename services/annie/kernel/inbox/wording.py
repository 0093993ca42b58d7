"""What she says of a save. She always names it."""

from annie.core.words import counted
from annie.kernel.inbox.clipboard import HELD_MINUTES
from annie.kernel.inbox.readers.recipe import groceries_of
from annie.kernel.inbox.save import LONG_WORK, Piece, Save
from annie.kernel.inbox.share import Share
from annie.kernel.inbox.wishes import Wishes
from annie.kernel.tools.video.transcript import stamp

_FEW_WORDS = 4
_ONLY_WORDS = "I kept its words, not the file. For that, send it again with “keep the video”."
_TELL = "and will tell you when I'm done"


def named(piece: Piece) -> str:
    if piece.kind == "link":
        return f"the link {piece.title}"
    return f"the {piece.noun or piece.kind} “{piece.title.rstrip('.')}”"


def forgotten(piece: Piece) -> str:
    """A text is named by its own words, so by too few to be a copy of what is forgotten."""
    opening = piece.title.split()
    if piece.kind in ("text", "code") and len(opening) > _FEW_WORDS:
        piece = piece.but(title=f"{' '.join(opening[:_FEW_WORDS])}…")
    return f"I've forgotten {named(piece)}."


def described(piece: Piece) -> str:
    return named(piece) + f" ({piece.detail})" * bool(piece.detail)


def holding(share: Share) -> str:
    """A text is not quoted, since the phone may show or keep the reply."""
    is_named = share.url or share.content
    what = named(share.piece) if is_named else f"the {share.piece.noun or share.piece.kind}"
    return f"I'm holding {what} for {HELD_MINUTES} minutes. Say “Annie, save this” to keep it."


def acknowledgement(save: Save, wishes: Wishes, *, had_since: str = "") -> str:
    piece = save.piece
    if "read" in save.owed:
        opening = f"I've kept {named(piece)}. It is slow to read, so I'll go on, {_TELL}."
    elif piece.trouble and not piece.passages:
        opening = f"I've kept {named(piece)}, but couldn't read it."
    elif had_since:
        opening = f"I already have {described(piece)}: you saved it {had_since}."
    else:
        opening = f"Saved {described(piece)}."
    parts = [opening, piece.trouble, _of_an_image(save), *outcomes(save, wishes)]
    if "hear" in save.owed:
        parts.append(f"I'm listening to it now, {_TELL}.")
    return " ".join(filter(None, parts))


def as_wished(save: Save, wishes: Wishes) -> str:
    """For a wish that came after the save."""
    if wishes.stopped_at is not None:
        return acknowledgement(save, wishes)
    return " ".join([f"For {named(save.piece)}:", *outcomes(save, wishes)])


def outcomes(save: Save, wishes: Wishes) -> list[str]:
    """What became of each wish."""
    piece, said = save.piece, []
    if "read" in save.owed:
        return []
    if wishes.groceries and piece.kind != "recipe":
        said.append("I found no recipe in it, so the grocery list is as it was.")
    elif wishes.groceries and "groceries" in save.owed:
        said.append("Its ingredients will go on the grocery list in a moment.")
    elif wishes.groceries:
        said.append(f"I put {counted(len(groceries_of(piece)), 'item')} on the grocery list.")
    if save.is_only_words:
        said.append(_ONLY_WORDS)
    elif "film" in save.owed:
        said.append("I'm fetching the video file too.")
    elif wishes.keep_video:
        has_it = piece.kind == "video" and piece.suffix
        said.append("I have the video file." if has_it else "I found no video file to keep.")
    return said


def progress_report(save: Save) -> str:
    piece = save.piece
    if "hear" in save.owed:
        reached = stamp(piece.unheard_from or 0)
        return f"I've listened to {named(piece)} up to {reached}, and will go on."
    kept = save.keeps_video and piece.kind == "video" and piece.suffix
    wishes = Wishes(groceries="groceries" in save.owed, keep_video=bool(kept))
    gist = f"\n{save.summary}" * bool(save.summary and not save.owed & LONG_WORK)
    return acknowledgement(save, wishes) + gist


def _of_an_image(save: Save) -> str:
    if save.piece.kind != "image" or save.note:
        return ""
    return "I can't see what it shows: send it again with a caption, and I can find it by that."
