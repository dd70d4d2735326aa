"""Words a requirement as pairs of a target and a PTX version that are legal together.

A spec's `ptx 8.6 and sm_100f` names no such pair, since that target came in PTX 8.8.
"""

from catalogue import Json

SHORTEST_RUN = 4  # Fewer targets are simply listed.


def run_length(isa: Json, requirement: Json, start: int) -> int:
    """Counts the targets from `start` on that need its version, or their own first if later."""
    minimums, order = requirement["targets"], isa["versions"].index
    first = minimums[isa["targets"][start]["name"]]
    length = 0
    for target in isa["targets"][start:]:
        expected = max(first, target["first_version"], key=order)
        if (
            minimums.get(target["name"]) != expected
            or target["name"] in requirement["last_versions"]
        ):
            break
        length += 1
    return length


def pairs_text(isa: Json, requirement: Json) -> str:
    """Such as "PTX 7.8 on sm_90, or a later target" or "PTX 8.6 on sm_100a; PTX 8.8 on sm_100f"."""
    targets = [target["name"] for target in isa["targets"]]
    minimums, lasts = requirement["targets"], requirement["last_versions"]
    runs: list[tuple[str, str]] = []
    listed: dict[tuple[str, str], list[str]] = {}
    at = 0
    while at < len(targets):
        name = targets[at]
        length = run_length(isa, requirement, at) if name in minimums else 0
        if length >= SHORTEST_RUN and name[-1].isdigit():
            at += length
            end = f" up to {targets[at - 1]}" if at < len(targets) else ""
            runs.append((name, f"PTX {minimums[name]} on {name}, or a later target{end}"))
            continue
        if name in minimums:
            listed.setdefault((minimums[name], lasts.get(name, "")), []).append(name)
        at += 1
    parts = []
    order: list[str] = isa["versions"]
    for (first, last), names in sorted(listed.items(), key=lambda it: order.index(it[0][0])):
        versions = first if not last else f"{first} only" if last == first else f"{first} to {last}"
        parts.append((names[0], f"PTX {versions} on {', '.join(names)}"))
    if runs:
        parts = sorted(parts + runs, key=lambda part: targets.index(part[0]))
    return "; ".join(text for _, text in parts) or "no target"
