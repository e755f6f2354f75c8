"""Takes any workflow onward by what its View offers, relying on no wording."""


def onward(view):
    shortcuts = [shortcut.reply for card in view.cards for shortcut in card.shortcuts]
    return next(iter([*view.choices, *shortcuts]), "/skip")


async def finish(engine, view):
    for _ in range(60):
        if view.status == "waiting":
            view = await engine.reply(view.id, onward(view))
    assert view.status == "completed", (view.script, view.action, view.error)
    return view
