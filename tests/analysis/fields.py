"""Looks up what an analysis holds on a field."""


def limits_of(analysis, field):
    wanted = (field.name, field.feature)
    return [limit for limit in analysis.limits if (limit.subject, limit.feature) == wanted]
