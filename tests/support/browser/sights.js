// What someone looking at the stage can see.

(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const visible = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const texts = (selector) => all(selector).filter(visible).map((each) => each.textContent);
  const box = (element) => element.getBoundingClientRect();
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

  function overlap(a, b) {
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return across > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  }

  /** Found by where things are drawn, and not by asking the wheel. */
  function underThePointer() {
    const [x, y] = middle(box(document.querySelector(".pointer")));
    const distances = all(".wedge text:first-of-type").map((label) => {
      const [labelX, labelY] = middle(box(label));
      return Math.hypot(labelX - x, labelY - y);
    });
    return distances.indexOf(Math.min(...distances));
  }

  window.look = () => {
    const turning = document.querySelector(".disc").getAnimations().length > 0;
    return {
      at: Date.now(),
      turning,
      wedge: !turning && texts(".hub").length ? underThePointer() : null,
      covered: overlap(box(all("prize-wheel")[0]), box(all(".tiles")[0])),
      hub: texts(".hub").join(""),
      board: all(".tile b").map((face) => (visible(face) && face.textContent) || "_").join(""),
      money: texts(".amount b"),
      story: texts(".story").join(""),
      banners: texts(".ribbon p, .moment .title"),
      moment: texts(".moment .title").join(""),
      card: texts("segment-card").join(""),
      clock: texts("game-clock").join(""),
      offered: [...new Set(all(".moves [data-do]").filter(visible).map((each) => each.dataset.do))],
      answering: texts("#answer").length > 0,
      moving: document.getAnimations().length,
    };
  };

  /** Whatever matters and is off the screen, cut short or under something else. */
  window.misfits = () => {
    const parts = all(
      ".bar h1, .code, .tool, .commitment, .frame, .category, .clue, .podium, .caption, .pad :is(button, input, a), " +
        "segment-card > *, .invitation :is(img, p, button), .way-in > *",
    ).filter((part) => visible(part) && box(part).height && !part.closest("details:not([open])"));
    const name = (part) => part.className.baseVal ?? (part.className || part.textContent);
    const boxes = new Map(parts.map((part) => [part, box(part)]));
    const found = parts.flatMap((part, index) => {
      const { left, top, right, bottom } = boxes.get(part);
      const off = left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
      const under = parts
        .slice(index + 1)
        .filter((other) => overlap(boxes.get(part), boxes.get(other)) && !other.matches(".category"));
      return [
        ...(off ? [`${name(part)} is off the screen`] : []),
        ...under.map((other) => `${name(part)} overlaps ${name(other)}`),
      ];
    });
    const spilt = all(".amount, .pad button, .host, .label").filter(
      (it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 3,
    );
    // The wheel is a picture, and its hub spells out the wedge that it stops on.
    const tiny = all(".padded .stage :not(svg *, .unseen)").filter(
      (it) =>
        innerWidth < innerHeight &&
        [...it.childNodes].some((node) => node.data?.trim()) &&
        visible(it) &&
        parseFloat(getComputedStyle(it).fontSize) < 11,
    );
    found.push(...tiny.map((part) => `${name(part)} is under 11 px`));
    return [...found, ...spilt.map((part) => `${name(part)} is too small for ${part.textContent}`)];
  };
})();
