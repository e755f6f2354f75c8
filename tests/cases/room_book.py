"""A small, correct implementation of the bundled example, for the generated cases to test."""


def whole(value):
    return isinstance(value, int)


def book(title, attendees, duration):
    """The state of the new booking, or None if the form is refused."""
    if len(title) < 3 or len(title) > 40:
        return None
    if not whole(attendees) or attendees < 2 or attendees > 20:
        return None
    if not whole(duration) or duration < 15 or duration > 240:
        return None
    return "Pending" if duration > 120 else "Confirmed"


def after(state, event):
    if state == "Pending" and event == "approve":
        return "Confirmed"
    if state == "Pending" and event == "decline":
        return "Rejected"
    if state == "Confirmed" and event == "cancel":
        return "Cancelled"
    if state == "Confirmed" and event == "end":
        return "Completed"
    return state


def releases_room(hours_before):
    return hours_before >= 2


def may(role, action):
    if action == "approve":
        return role == "manager"
    if action == "add":
        return role == "administrator"
    return role == "employee"
