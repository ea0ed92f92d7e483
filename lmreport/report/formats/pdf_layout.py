"""Pagination corrects itself, since the size of things depends on the machine's fonts and the house style.

After a layout, a table that runs off the page is set smaller, and a block that left much of a page empty is
shrunk or split to fill it. Boxes are WeasyPrint's, and lengths are in pixels.
"""

from __future__ import annotations

from itertools import pairwise
from typing import Any

_MOST_LAYOUTS = 4
_FORCED = {"page", "left", "right", "recto", "verso"}  # breaks that a house style asks for
_MOST_EMPTY = 0.27  # of a page; each correction costs another layout, a third of a small PDF's time
_MOST_EMPTY_FIRST = 0.2  # of the first, which should have the summary's figure
_TOLERABLE = 0.32  # only a larger gap is worth splitting a block, or moving a figure away from its text
_LEAST_LAST = 0.06  # of the last page, about three lines
_LEAST_SCALE = 0.7  # of a figure, whose labels are then 5 points high


def paginated(html: Any, **options: Any) -> Any:
    """This returns WeasyPrint's document for `html`, whose elements gain the styles that correct the layout."""
    for _ in range(_MOST_LAYOUTS):
        document = html.render(**options)
        bodies = [(page._page_box, list(page._page_box.children[0].descendants())) for page in document.pages]
        # Smaller tables move every later page break, so gaps wait for the next layout.
        styles = [style for page, boxes in bodies for style in _narrower_tables(page, boxes)] or [
            style for (page, boxes), (_, following) in pairwise(bodies) for style in _filled_gap(page, boxes, following)
        ]
        styles += [] if styles else _smaller_methods(bodies)
        new = [(element, style) for element, style in styles if style not in element.get("style", "")]
        for element, style in new:
            element.set("style", f"{element.get('style', '')};{style}")
        if not new:
            break
    return document


def _bottom(boxes: list[Any]) -> float:
    """The bottom is the lower edge of the last text or image."""
    return max((b.position_y + b.height for b in boxes if b.element_tag == "img" or hasattr(b, "text")), default=0)


def _narrower_tables(page: Any, boxes: list[Any]) -> list[tuple[Any, str]]:
    """This returns each table that crosses the right margin, with the size of type at which it fits."""
    styles = []
    for box in boxes:
        if box.element_tag == "table" and getattr(box, "is_table_wrapper", False):
            table = box.get_wrapped_table()
            room = page.content_box_x() + page.width - table.position_x
            if table.width > room + 1:
                styles.append((box.element, f"font-size:{0.98 * table.style['font_size'] * room / table.width:.2f}px"))
    return styles


def _smaller_methods(bodies: list[tuple[Any, list[Any]]]) -> list[tuple[Any, str]]:
    """The methods and their provenance get smaller sizes of type if the last page has only a few lines."""
    page, boxes = bodies[-1]
    if len(bodies) == 1 or _bottom(boxes) - page.content_box_y() > _LEAST_LAST * page.height:
        return []
    sections = [box.element for box in boxes if box.element is not None and box.element.get("id") == "methods"]
    facts = [(own, "font-size:0.85em") for section in sections[:1] for own in section.iter("dl")]
    return [(section, "font-size:0.94em") for section in sections[:1]] + facts


def _filled_gap(page: Any, boxes: list[Any], following: list[Any]) -> list[tuple[Any, str]]:
    """This returns the elements at the top of the next page, with the styles that bring them into a gap on this one."""
    floated = [box.position_y for box in page.descendants() if box.element_tag == "figure" and box not in boxes]
    gap = min(floated, default=page.content_box_y() + page.height) - _bottom(boxes)
    first_page = page.page_type.index == 0
    if gap < (_MOST_EMPTY_FIRST if first_page else _MOST_EMPTY) * page.height:
        return []
    tolerable = gap < _TOLERABLE * page.height
    top = following[0].position_y
    near = [box for box in following if box.element is not None and box.position_y - top < gap]
    if _FORCED & ({box.style["break_after"] for box in boxes} | {box.style["break_before"] for box in near}):
        return []
    figure = next((box for box in near if "chart" in box.element.get("class", "").split()), None)
    if figure is None and tolerable:
        return []
    if figure is None:
        return [(box.element, "break-inside:auto") for box in near if box.element_tag in ("figure", "div", "p", "pre")]
    rows = [box for box in figure.descendants() if box.element is not None and box.element.get("class") == "row"]
    first = rows[0] if rows else figure
    images = [box for box in first.descendants() if box.element_tag == "img"]
    if not images:  # a house template's own
        return []
    # Margins that a page break swallowed return once the figure is on this page.
    excess = first.border_box_y() + first.border_height() - top + 0.05 * page.height - gap
    scale = min(1 - excess / max(image.height for image in images), 0.95)
    if scale >= _LEAST_SCALE or rows:
        width = max(scale, _LEAST_SCALE) * images[0].width
        return [(image, f"width:{width:.0f}px;margin:auto") for image in figure.element.iter("img")]
    # As a footnote, a tall figure waits for the foot of the next page, and the text after it fills the gap.
    return [] if tolerable else [(figure.element, "float:footnote")]
