"""Single controls. Each function draws one in a theme, and notes it in the key."""

from random import choice, randint, uniform

import words
from canvas import inset, mix
from theme import BLACK, WHITE, chance, hue

DOWN = [(0, 0), (0.5, 1), (1, 0)]
ARROWS = {"down": DOWN, "up": [(x, 1 - y) for x, y in DOWN], "right": [(y, x) for x, y in DOWN], "left": [(1 - y, x) for x, y in DOWN]}
TICK = [(0.08, 0.52), (0.38, 0.82), (0.92, 0.16)]
CROSS = [(0, 0), (1, 1), (0.5, 0.5), (1, 0), (0, 1)]


def outlined(canvas, box, fill, border, radius=0, line=1, bottom_fill=None):
    canvas.fill(box, border, radius)
    canvas.fill(inset(box, line), fill, radius - line, bottom_fill)


def bevel(canvas, theme, box, fill, is_raised, is_thin=False):
    light, shade, dark = mix(theme.ground, WHITE, 0.3 if theme.is_dark else 0.95), mix(theme.ground, BLACK, 0.36), mix(theme.ground, BLACK, 0.7)
    canvas.fill(box, fill)
    canvas.edges(box, *((light, shade if is_thin else dark) if is_raised else (shade, light)))
    if not is_thin:
        canvas.edges(inset(box, 1), *((theme.ground, shade) if is_raised else (dark, mix(theme.ground, BLACK, 0.05))))


def raised(canvas, theme, box, border=None, radius=None):
    radius = theme.radius if radius is None else radius
    if theme.is_bevelled:
        bevel(canvas, theme, box, theme.face, True)
    elif theme.has_gradients:
        outlined(canvas, box, mix(theme.face, WHITE, 0.1 if theme.is_dark else 0.8), border or theme.border, radius, theme.line, mix(theme.face, BLACK, 0.08))
        if theme.em % 2:
            canvas.fill((box[0] + 2, box[1] + box[3] // 2, box[2] - 4, box[3] // 2 - 2), mix(theme.face, BLACK, 0.06))
    else:
        outlined(canvas, box, theme.face, border or theme.border, radius, theme.line)


def arrow(canvas, theme, box, way="down", colour=None, size=None):
    long = size or max(7, round(theme.em * 0.62)) | 1
    width, height = (long, long // 2 + 1) if way in ("down", "up") else (long // 2 + 1, long)
    place = (box[0] + (box[2] - width) // 2, box[1] + (box[3] - height) // 2, width, height)
    canvas.stroke(place, ARROWS[way], colour or theme.label_ink, 0 if theme.arrow == "triangle" else 1.3 * theme.scale)


def icon(canvas, theme, box, colour=None):
    canvas.icon(box, max(8, min(theme.icon, box[3] - 2)), (colour or theme.label_ink) if theme.has_signs else None)


def scrollbar(canvas, theme, box):
    x, y, width, height = box
    is_upright, side = height > width, min(width, height)
    start, length = uniform(0, 0.4) * (max(width, height) - 2 * side) + side, uniform(0.1, 0.6) * max(0, max(width, height) - 2 * side)
    thumb = (x, round(y + start), side, round(length)) if is_upright else (round(x + start), y, round(length), side)
    canvas.fill(box, mix(theme.paper, theme.ink, 0.06))
    has_buttons = theme.is_bevelled or theme.has_gradients
    if has_buttons:
        raised(canvas, theme, thumb)
    else:
        canvas.fill(inset(thumb, side // 4 if theme.radius else 1), mix(theme.paper, theme.ink, 0.25), theme.radius)
    for end, way in zip([(x, y, side, side), (x + width - side, y + height - side, side, side)], ["up", "down"] if is_upright else ["left", "right"]):
        if has_buttons:
            raised(canvas, theme, end)
        arrow(canvas, theme, end, way)


def field_frame(canvas, theme, box, is_enabled=True, is_focused=False):
    """Gives the fill."""
    x, y, width, height = box
    style, line = theme.field, theme.line
    fill = theme.paper if is_enabled else choice([theme.ground, mix(theme.ground, theme.ink, 0.05)])
    if not theme.is_web and not theme.is_dark and chance(0.08):
        fill = hue(uniform(0.1, 0.4), 1, choice([0.15, 0.15, 0.5, 0, 0.3]))
    border = theme.accent if is_focused else (200, 40, 40) if chance(0.02) else theme.border
    if style in ("sunken", "thin-sunken"):
        bevel(canvas, theme, box, fill, False, style == "thin-sunken")
        return fill
    if style == "underlined":
        fill = canvas.image.getpixel((min(max(x, 0), canvas.image.width - 1), min(max(y, 0), canvas.image.height - 1)))
    elif style.startswith("filled") and not (is_focused and style == "filled"):
        fill = theme.paper if sum(theme.paper) - sum(theme.ground) > 24 else mix(theme.ground, theme.ink, 0.04 + theme.em % 4 * 0.02)
        canvas.fill(box, fill, theme.field_radius)
    else:
        if is_focused and theme.is_web and chance(0.5):
            canvas.fill(inset(box, -theme.px(3)), mix(theme.ground, theme.accent, 0.25), theme.field_radius + 3)
        sides = mix(theme.ground, theme.ink, 0.1) if style == "based" else border
        outlined(canvas, box, fill, sides, theme.field_radius, line + (is_focused and chance(0.4)))
    if style in ("based", "underlined", "filled-underlined"):
        corner = theme.field_radius // 2 if style == "based" else 0
        base = border if is_focused or style == "underlined" else mix(border, theme.ink, 0.3)
        canvas.fill((x + corner, y + height - line - is_focused, width - 2 * corner, line + is_focused), base)
    return fill


def ending(canvas, theme, box, kind, fill):
    """Draws the part at a field's right end. Gives its width."""
    x, y, width, height = box
    side = min(height, theme.px(17) if not theme.is_web else round(theme.em * 2.2))
    edge = 2 if theme.is_bevelled else theme.em % 2 + (theme.field == "outlined" and theme.em % 3 == 0)
    part = (x + width - side - edge, y + edge, side, height - 2 * edge)
    halves = [(part[0], part[1], side, part[3] // 2), (part[0], part[1] + part[3] // 2, side, part[3] - part[3] // 2)]
    if kind == "unit":
        canvas.text(inset(box, theme.padding, 0), choice(["kg", "%", "EUR", "$", "mm", "h"]), theme.font, theme.faint, 1)
    elif kind == "clear":
        canvas.stroke(inset(part, side * 0.32, part[3] / 2 - side * 0.18), CROSS, theme.faint, 1.3 * theme.scale)
    elif kind == "spinner":
        for half, way in zip(halves, ["up", "down"]):
            if theme.has_arrow_button or not theme.is_web:
                raised(canvas, theme, half, radius=0)
            arrow(canvas, theme, half, way, size=theme.px(5) | 1)
    else:
        if theme.has_arrow_button and fill != theme.face:
            raised(canvas, theme, part, radius=min(theme.radius, 2))
        elif theme.has_arrow_button:
            canvas.fill((part[0], y + 3, 1, height - 6), theme.border)
        if kind == "lookup" and not theme.is_web and chance(0.4):
            canvas.text(part, "...", theme.font, theme.ink, 0.5)
        elif kind == "lookup":
            icon(canvas, theme, inset(part, 1))
        elif theme.arrow == "pair":
            for way, shift in (("up", -theme.px(3)), ("down", theme.px(3))):
                arrow(canvas, theme, (part[0], part[1] + shift, side, part[3]), way, size=theme.px(7))
        else:
            arrow(canvas, theme, part)
    return side + edge


def field(canvas, theme, box, role="field", label=None):
    """A field or a dropdown. A label given here stands inside it or on its border."""
    x, y, width, height = box
    is_enabled, is_focused, is_empty = chance(0.85), chance(0.08), chance(0.35)
    if role == "dropdown" and theme.has_button_dropdowns and chance(0.75) and not label:
        raised(canvas, theme, box)
        fill = theme.face
    else:
        fill = field_frame(canvas, theme, box, is_enabled, is_focused)
    kind = "arrow" if role == "dropdown" else choice(["lookup", "lookup", "spinner", "clear", "unit"]) if chance(0.25) and width > 4 * theme.em else None
    padding = 1 if theme.field == "underlined" else max(theme.padding, theme.field_radius // 2)
    inner = (x + padding, y, width - 2 * padding - (ending(canvas, theme, box, kind, fill) if kind else 0), height)
    if not label and width > 10 * theme.em and chance(0.07):
        icon(canvas, theme, (inner[0], y, theme.icon, height), theme.faint)
        inner = (inner[0] + theme.icon + 4, y, inner[2] - theme.icon - 4, height)
    if label and is_empty and chance(0.7):
        canvas.text(inner, label, theme.font, theme.faint)
    elif label and theme.field == "outlined" and theme.em % 3:
        strip = (x + padding - 3, y - theme.em // 2, min(round(theme.small.getlength(label)) + 7, width - padding), theme.em)
        canvas.fill(strip, theme.ground)
        canvas.text(inset(strip, 3, 0), label, theme.small, theme.label_ink)
    elif label:
        canvas.text((inner[0], y + 2, inner[2], height * 0.42), label, theme.small, theme.faint)
        inner = (inner[0], y + round(height * 0.36), inner[2], round(height * 0.6))
    if is_empty and not label and chance(0.5 if theme.is_web else 0.08):
        canvas.text(inner, words.label(), theme.font, theme.faint)
    text = "" if is_empty else "•" * randint(4, 12) if chance(0.03) else words.phrase(2, 9) if chance(0.1) else words.value()
    align = choice([0] * 9 + [1, 1]) if role == "field" else 0
    written = canvas.text(inner, text, theme.font, theme.on(fill) if is_enabled or chance(0.5) else theme.faint, align)
    if is_focused and text and chance(0.5):
        canvas.fill(written, theme.accent)
        canvas.text(inner, text, theme.font, WHITE, align)
    elif is_focused and role == "field":
        canvas.fill((written[0] + written[2], written[1], 1, written[3]), theme.ink)
    canvas.note(role, box)


def text_area(canvas, theme, box):
    x, y, width, height = box
    fill = field_frame(canvas, theme, box, chance(0.9), chance(0.08))
    pitch = round(theme.em * uniform(1.2, 1.5))
    for line in range(min(choice([0, 0, 1, 1, 2, 4, 9]), (height - theme.padding) // pitch)):
        sentence = words.phrase(2, max(2, width // (4 * theme.em))).lower() + choice(".,  ")
        canvas.text((x + theme.padding, y + theme.padding // 2 + 2 + line * pitch, width - 2 * theme.padding, pitch), sentence, theme.font, theme.on(fill))
    if theme.is_web and chance(0.6):
        for size in (theme.px(7), theme.px(3)):
            canvas.stroke((x + width - size - 2, y + height - size - 2, size, size), [(0, 1), (1, 0)], theme.faint, 1)
    elif not theme.is_web and chance(0.5):
        scrollbar(canvas, theme, (x + width - theme.px(16) - 2, y + 2, theme.px(16), height - 4))
    canvas.note("text-area", box)


def button(canvas, theme, x, y, width=None, height=None, caption=None, is_flat=False):
    """Gives its width. An empty caption makes a button that shows only an icon."""
    height = height or min(theme.height + theme.px(2), round(theme.em * 2.7))
    caption = words.caption() if caption is None else caption
    caption = caption.upper() if theme.has_capitals else caption
    has_icon, has_arrow = not caption or (len(caption) > 3 and chance(0.8 if is_flat else 0.2)), len(caption) > 3 and chance(0.04)
    face = theme.bold if theme.is_web and theme.em % 2 else theme.font
    content = round(face.getlength(caption)) + 1 + has_icon * (theme.icon + bool(caption) * theme.px(5)) + has_arrow * theme.em
    natural = max(content + 2 * theme.px(randint(3, 7) if is_flat else randint(6, 18)), 0 if theme.is_web or is_flat else theme.px(choice([0, 75, 75, 90])))
    box = (x, y, width or (natural if caption else height), height)
    ink, is_enabled = theme.on(theme.face), chance(0.88)
    colour = theme.accent if chance(0.7) else hue(choice([0.1, 0.7, 0.8]), uniform(0.4, 0.9))
    style = choice(["solid", "solid", "ghost", "plain", "tonal"] if theme.is_web else ["plain"] * 12 + ["solid"] * (not theme.is_bevelled))
    if is_flat:
        ink = theme.accent if theme.has_capitals else theme.ink
    elif style == "plain":
        is_default = chance(0.15)
        raised(canvas, theme, box, theme.accent if is_default else None, theme.button_radius)
        if is_default and not theme.button_radius:
            canvas.edges(box, BLACK if theme.is_bevelled else theme.accent, thickness=1 if theme.is_bevelled else 2)
        if is_default and not theme.is_web and chance(0.5):
            canvas.dotted(inset(box, theme.px(3)), ink)
    elif style == "ghost":
        outlined(canvas, box, theme.ground, colour, theme.button_radius, theme.line)
        ink = colour
    else:
        fill = colour if style == "solid" and is_enabled else mix(theme.ground, choice([colour, theme.ink]), uniform(0.08, 0.2))
        if theme.family == "material" and chance(0.5):
            canvas.shadow(box, 2, 0.3)
        canvas.fill(box, fill, theme.button_radius, mix(fill, BLACK, 0.15) if theme.has_gradients else None)
        ink = theme.on(fill)
    left = x + max(2, (box[2] - content) // 2)
    if has_icon:
        icon(canvas, theme, (left, y, theme.icon, height), ink)
        left += theme.icon + theme.px(5)
    written = canvas.text((left, y, x + box[2] - left - 2, height), caption, face, ink if is_enabled else theme.faint)
    if has_arrow:
        arrow(canvas, theme, (written[0] + written[2], y, theme.em, height), colour=ink)
    # With no frame and no icon, a caption cannot be told from other words.
    canvas.note("button" if caption else "icon", box, covered=is_flat and not has_icon and not theme.has_capitals)
    return box[2]


def switch(canvas, theme, x, middle, is_on):
    height = round(theme.mark * (1.05 + theme.em % 3 * 0.15))
    box = (x, middle - height // 2, round(height * (1.75 + theme.gap % 4 * 0.15)), height)
    knob = (x + (box[2] - height) * is_on, box[1], height, height)
    track = theme.accent if is_on else mix(theme.ground, theme.ink, 0.25)
    if theme.family == "material":
        canvas.fill(inset(box, 2, height // 6), mix(track, theme.ground, 0.4), height)
        canvas.shadow(inset(knob, 2), 2, 0.4)
        canvas.fill(knob, theme.accent if is_on else (250, 250, 250), height)
    elif not is_on and theme.padding % 2:
        outlined(canvas, box, theme.paper, theme.faint, height, theme.line)
        canvas.fill(inset(knob, height // 5), theme.faint, height)
    else:
        canvas.fill(box, track, height)
        canvas.fill(inset(knob, theme.px(2)), WHITE, height)
    return box


def toggle(canvas, theme, x, middle, role):
    """A checkbox, a radio button or a switch with no words. Gives its width."""
    is_on, is_enabled, size = chance(0.45), chance(0.88), theme.mark
    if role == "switch":
        box = switch(canvas, theme, x, middle, is_on)
        canvas.note(role, box, checked=is_on)
        return box[2]
    is_mixed = role == "checkbox" and not is_on and chance(0.1)
    box, radius = (x, middle - size // 2, size, size), size if role == "radio" else min(theme.radius, size // 4)
    accent = theme.accent if is_enabled else theme.faint
    paper = theme.paper if is_enabled else theme.ground
    ink = accent if theme.has_filled_marks or theme.has_gradients or not is_enabled else theme.ink
    if theme.is_bevelled and role == "checkbox":
        bevel(canvas, theme, box, paper, False)
    elif theme.is_bevelled:
        canvas.fill(box, mix(theme.ground, BLACK, 0.6), radius, WHITE)
        canvas.fill(inset(box, 2), paper, radius)
    elif theme.has_filled_marks and (is_on or is_mixed) and (role == "checkbox" or theme.em % 2):
        canvas.fill(box, accent, radius)
        ink = theme.on(accent)
    else:
        border = accent if (is_on and theme.has_filled_marks) or chance(0.05) else mix(theme.border, theme.ink, theme.gap % 3 * 0.3 * is_enabled)
        line = theme.px(2) if theme.family == "material" else theme.line
        outlined(canvas, box, mix(paper, BLACK, 0.12 * theme.has_gradients), border, radius, line, paper)
    if is_on and role == "radio":
        canvas.fill(inset(box, round(size * (0.22 + theme.height % 3 * 0.05))), ink, size)
    elif is_on:
        canvas.stroke(inset(box, round(size * 0.2)), CROSS if theme.height % 13 == 0 else TICK, ink, size * (0.1 + theme.row % 3 * 0.03))
    elif is_mixed:
        canvas.fill(inset(box, round(size * 0.25), round(size * (0.43 if theme.has_filled_marks else 0.25))), ink)
    canvas.note(role, box, checked=is_on, mixed=is_mixed)
    return size


def labelled_toggle(canvas, theme, box, role):
    """Gives the width that it took."""
    x, y, width, height = box
    used = toggle(canvas, theme, x, y + height // 2, role) + theme.px(3) + theme.padding // 2
    written = canvas.text((x + used, y, width - used, height), words.phrase(1, 3), theme.font, theme.ink if chance(0.9) else theme.faint)
    if not theme.is_web and chance(0.04):
        canvas.dotted(inset(written, -1), theme.ink)
    return used + written[2]


def link(canvas, theme, box, text=None):
    """Gives its width."""
    colour = theme.accent if theme.is_web or theme.is_dark else (0, 60, 220)
    written = canvas.text(box, text or words.label(), theme.font, colour)
    if not theme.is_web or theme.row % 2:
        canvas.fill((written[0], written[1] + theme.em + 1, written[2], 1), colour)
    canvas.note("link", written)
    return written[2]
