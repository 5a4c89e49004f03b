"""A page's block elements as a flat table, in document order."""

from collections.abc import Iterator

from turbohtml import Element, Node, Text

from seolint.parse.html.blocks import BLOCK_TAGS


class Outline:
    """One row for the root, and for each block element under it that holds any text."""

    def __init__(self, root: Element) -> None:
        self.elements = [root]
        self.parents = [0]
        #: The row after each row's last descendant.
        self.ends = [0]
        #: The characters of each row's own text that are in links.
        self.linked = [0]
        #: Each image, with its row and the number of rows that begin before it.
        self.images: list[tuple[Element, int, int]] = []
        pieces = self._walk(root)
        #: The text of each row that is in no inner row.
        self.texts = [" ".join(" ".join(each).split()) if each else "" for each in pieces]

    def _walk(self, root: Element) -> list[list[str]]:
        elements, parents, ends, linked = self.elements, self.parents, self.ends, self.linked
        pieces: list[list[str]] = [[]]
        children: Iterator[Node] = iter(root)
        row, in_link = 0, False
        stack: list[tuple[Iterator[Node], int, bool]] = []
        while True:
            for node in children:
                if type(node) is Text:
                    if text := node.data.strip():
                        pieces[row].append(text)
                        if in_link:
                            linked[row] += len(text)
                elif type(node) is Element:
                    tag = node.tag
                    if tag == "img":
                        self.images.append((node, row, len(elements)))
                        continue
                    if not len(node):
                        continue
                    stack.append((children, row, in_link))
                    children = iter(node)
                    if tag in BLOCK_TAGS:
                        parents.append(row)
                        row = len(elements)
                        elements.append(node)
                        ends.append(0)
                        linked.append(0)
                        pieces.append([])
                    elif tag == "a" and node.attr("href") is not None:
                        in_link = True
                    break
            else:
                if not stack:
                    ends[0] = len(elements)
                    return pieces
                inner = row
                children, row, in_link = stack.pop()
                if inner != row:
                    if pieces[inner] or inner < len(elements) - 1:
                        ends[inner] = len(elements)
                    else:
                        del elements[-1], parents[-1], ends[-1], linked[-1], pieces[-1]
                        self._move_images(inner, row)

    def _move_images(self, dropped: int, row: int) -> None:
        images, number = self.images, len(self.images) - 1
        while number >= 0 and images[number][1] == dropped:
            images[number] = images[number][0], row, dropped
            number -= 1
