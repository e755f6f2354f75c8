"""Short ways to write actions and to hold a conversation."""

import json


def action(type, id, condition=None, **config):
    step = {"action_type": type, "action_id": id, "config": config}
    step |= {"condition": condition} if condition else {}
    return f"- {json.dumps(step, ensure_ascii=False)}\n"


def ask(name, type="text", content=None, condition=None, output=(), **config):
    outputs = [{"get": name, "type": type, **dict(output)}]
    content = content or f"Your {name}?"
    return action("ai_ask", f"ask_{name}", condition, content=content, output=outputs, **config)


def say(content, id="say", condition=None, **config):
    config = {"require_acknowledgment": False} | config
    return action("ai_say", id, condition, content=content, **config)


def said(view):
    return "\n".join(message.content for message in view.messages if message.role == "assistant")


async def talk(engine, script, *replies, **options):
    view = await engine.start(script, **options)
    for reply in replies:
        view = await engine.reply(view.id, reply)
    return view


async def events(engine, view, kind):
    return [e for turn in await engine.history(view.id) for e in turn.events if e.kind == kind]
