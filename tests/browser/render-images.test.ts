import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_PATHS, useRenderPage } from './render-page/open.ts';

const inPage = useRenderPage();

describe.each(DEFAULT_PATHS)('on the %s path', (path) => {
  test('at its own size a frame is copied exactly, in a layer and as a sprite', async () => {
    const errors = await inPage((path) => {
      const renderer = rendererOn(path);
      const colorAt = (x, y) => [(x * 97 + y * 31) % 256, (x * y * 13) % 256, (y * 59) % 256];
      const style = { image: paintImage(70, 50, colorAt), frame: [7, 5, 38, 22] };
      const alone = renderer.createLayer({ styles: [{ text: 'before it' }, style] });
      const mixed = renderer.createLayer({ styles: [{ shape: 'star', color: 0 }, style] });
      const body = bodies([[100, 100, 19, 1]]);
      return [
        () => alone.draw(body),
        () => mixed.draw(body),
        (shapes) => shapes.sprite(style, 100, 100, 19),
      ].map((draw) => {
        const image = frame(renderer, draw);
        let worst = 0;
        for (let y = -2; y < 24; y++) {
          for (let x = -2; x < 40; x++) {
            const expected = x >= 0 && y >= 0 && x < 38 && y < 22 ? colorAt(x + 7, y + 5) : [0, 0, 0];
            worst = Math.max(worst, ...image.at(81 + x, 89 + y).map((it, k) => Math.abs(it - expected[k])));
          }
        }
        return worst;
      });
    }, path);
    for (const error of errors) expect(error).toBeLessThanOrEqual(2);
  });

  test('an image keeps its shape, and is scaled, turned, tinted, faded and flashed', async () => {
    const seen = await inPage((path) => {
      const renderer = rendererOn(path);
      const image = paintImage(40, 10, (x) => (x < 20 ? [255, 255, 0] : [255, 0, 255]));
      const styles = [{}, { scale: 0.5 }, { color: '#ff330033' }, { additive: true }, { glow: 1 }];
      const layer = renderer.createLayer({ styles: styles.map((more) => ({ image, ...more })) });
      const show = (look, angle = 0, background = 0) => {
        const arrays = { ...bodies([[100, 100, 60, look]]), turning: true, angle: Float32Array.of(angle) };
        return frame(renderer, () => layer.draw(arrays), background);
      };
      const turned = show(0, Math.PI / 4);
      return {
        areas: [show(0), show(1), turned].map(({ area }) => area / (120 * 30)),
        ends: [turned.at(65, 65), turned.at(135, 135), turned.at(135, 65)],
        tinted: show(2).at(70, 100),
        added: show(3, 0, 0x000040).at(70, 100),
        haloed: show(4).at(100, 160)[0] > 50,
        flashed: show(packLook(0, 0, 0, 1)).at(70, 100),
        faded: show(packLook(0, 0, 0, 0, 0.8)).at(70, 100),
      };
    }, path);
    expect(seen).toEqual({
      areas: [1, 0.25, 1].map((share) => expect.closeTo(share, 2)),
      ends: [
        [255, 255, 0],
        [255, 0, 255],
        [0, 0, 0],
      ],
      tinted: [51, 10, 0],
      added: [255, 255, 64],
      haloed: true,
      flashed: [255, 255, 255],
      faded: [51, 51, 0],
    });
  });

  test('images, text and shapes share one draw, in array order', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      const layer = renderer.createLayer({
        styles: [
          { image: paintImage(8, 8, () => [255, 0, 0]) },
          { shape: 'disc', color: 0x00ff00 },
          { text: '█', color: 0x0000ff },
        ],
      });
      const top = (...looks) =>
        frame(renderer, () => layer.draw(bodies(looks.map((look) => [100, 100, 40, look])))).at(100, 100);
      return [top(1, 2, 0).join(), top(2, 0, 1).join(), top(0, 1, 2).join(), renderer.stats.drawCalls];
    }, path);
    expect(result).toEqual(['255,0,0', '0,255,0', '0,0,255', 1]);
  });

  test('no neighbour or hidden colour shows, at any size or angle', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      // Red frames on a green sheet, one of them with holes that hide blue, and green frames between them.
      const frames = [
        [3, 3, 17, 33],
        [24, 3, 32, 32],
        [3, 40, 57, 5],
      ];
      const within = (x, y) => frames.findIndex(([l, t, w, h]) => x >= l && y >= t && x < l + w && y < t + h);
      const image = paintImage(128, 128, (x, y) => {
        if (within(x, y) < 0) return [0, 255, 0];
        return within(x, y) === 1 && (x + y) % 7 < 3 ? [0, 0, 255, 0] : [255, 0, 0];
      });
      const styles = frames.flatMap((frame) =>
        [frame, ...[0, 1, 2].map((k) => [60 + k, 60, frame[2], frame[3]])].map((frame) => ({ image, frame })),
      );
      const layers = [styles, [...styles, { shape: 'star', color: 0 }]].map((styles) =>
        renderer.createLayer({ styles }),
      );
      const radii = [0.4, 0.9, 1.7, 3.1, 5.5, 9, 14, 23, 70];
      const rows = radii.flatMap((radius, i) =>
        [0, 4, 8].map((style) => [15.3 + i * 19, 30.7 + style * 16, radius, packLook(style, i * 0.8)]),
      );
      const draws = [
        ...layers.map((layer) => () => layer.draw(bodies(rows))),
        (shapes) => {
          shapes.prepare(styles);
          for (const [x, y, radius, look] of rows) shapes.sprite(styles[look & 255], x, y, radius, x);
        },
      ];
      // On their own, the small ones take another way through a software rasteriser.
      draws.push(() => layers[0].draw(bodies(rows.filter((row) => row[2] <= 14))));
      return draws.map((draw) => {
        const onBlack = frame(renderer, draw);
        const onRed = frame(renderer, draw, 0xff0000);
        const plain = frame(renderer, () => {}, 0xff0000);
        return [onBlack.area > 1000, onRed.distanceTo(plain) <= 1];
      });
    }, path);
    expect(result).toEqual(Array(4).fill([true, true]));
  });

  test('a fine pattern shrinks to its average, and a tiny image keeps its colour in a crowd', async () => {
    const result = await inPage((path) => {
      const renderer = rendererOn(path);
      const stripes = paintImage(300, 300, (x) => (x % 4 ? [0, 0, 0] : [240, 0, 0]));
      const layer = renderer.createLayer({ styles: [{ image: stripes }, { shape: 'disc', color: 0 }] });
      const small = frame(renderer, () => layer.draw(bodies([[100.3, 100, 13]])));
      const tiny = frame(renderer, () =>
        layer.draw(bodies([[100, 100, 2], ...Array(5000).fill([5, 5, 1, 1])])),
      );
      return [...Array.from({ length: 20 }, (_, k) => small.at(89 + k, 100)), tiny.at(99, 100)];
    }, path);
    for (const [red, green] of result) expect([Math.abs(red - 60) <= 3, green]).toEqual([true, 0]);
  });

  test('images return after a lost context, though their sources are gone', async () => {
    const result = await inPage(async (path) => {
      const renderer = rendererOn(path);
      const canvas = paintImage(20, 20, (x) => [255, x * 9, 0]);
      const bitmap = await createImageBitmap(canvas);
      const styles = [{ image: canvas }, { image: bitmap }, { text: 'A' }];
      const layer = renderer.createLayer({ styles });
      const draw = (shapes) => {
        layer.draw(bodies([0, 1, 2].map((look) => [40 + 60 * look, 50, 20, look])));
        shapes.sprite(styles[1], 100, 150, 20);
      };
      const first = frame(renderer, draw);
      bitmap.close();
      canvas.width = 1;
      let late;
      await whileLost(renderer.canvas, () => {
        late = renderer.createLayer({ styles: [{ image: paintImage(2, 2, () => [255, 0, 0]) }] });
      });
      const { area } = frame(renderer, () => late.draw(bodies([[100, 100, 10]])));
      return [first.area > 4800, frame(renderer, draw).distanceTo(first), area];
    }, path);
    expect(result).toEqual([true, 0, 400]);
  });
});

test('small pictures look the same as point sprites, as quads and among shapes, over the edges too', async () => {
  const { area, loss, distances } = await inPage(() => {
    const round = paintImage(24, 24, (x, y) => [
      255,
      x * 9,
      y * 9,
      Math.hypot(x - 11.5, y - 11.5) < 12 ? 255 : 0,
    ]);
    const pictures = [
      { image: round },
      { image: paintImage(6, 3, (x, y) => [255, x * 40, y * 90]), color: '#8fc8' },
      { text: 'F', additive: true, scale: 0.8 },
    ];
    const rows = Array.from({ length: 64 }, (_, i) => [
      (i % 8) * 29.1 - 2,
      (i >> 3) * 29.1 - 2,
      0.5 + ((i * 5) % 14),
      packLook(i % 3, i, 0, (i % 5) / 8, (i % 4) / 8),
    ]);
    const [points, quads, mixed] = [
      ['batched', pictures],
      ['gpu', pictures],
      ['gpu', [...pictures, { shape: 'star', color: 0 }]],
    ].map(([path, styles]) => {
      const renderer = rendererOn(path);
      return frame(renderer, () => renderer.createLayer({ styles }).draw(bodies(rows)));
    });
    return {
      area: quads.area,
      loss: 1 - points.area / quads.area,
      distances: [points.distanceTo(quads), mixed.distanceTo(quads)],
    };
  });
  expect(area).toBeGreaterThan(3000);
  // A point leaves out the faint end of a round outline's blur, and a quad's corners snap to a grid.
  expect(Math.abs(loss)).toBeLessThan(0.005);
  expect(distances[0]).toBeLessThan(40);
  expect(distances[1]).toBeLessThanOrEqual(2);
});

test('256 pictures of many sizes each keep their own pixels', async () => {
  const wrong = await inPage(() => {
    const renderer = rendererOn('gpu', {}, addCanvas('width: 320px; height: 320px'));
    const styles = Array.from({ length: 256 }, (_, k) => {
      const width = 2 + ((k * 37) % 70);
      return { image: paintImage(width, Math.ceil(width * (0.4 + (k % 5) * 0.5)), () => [k, 255 - k, 9]) };
    });
    const rows = styles.map((_, k) => [10 + 20 * (k % 16), 10 + 20 * (k >> 4), 8, k]);
    const layer = renderer.createLayer({ styles });
    const singly = (shapes) => {
      for (const [x, y, radius, k] of rows) shapes.sprite(styles[k], x, y, radius);
    };
    return [() => layer.draw(bodies(rows)), singly].map((draw) => {
      const image = frame(renderer, draw);
      const strays = rows.filter(([x, y, , k]) => image.at(x, y).join() !== `${k},${255 - k},9`);
      return [strays.length, renderer.stats.drawCalls];
    });
  });
  expect(wrong.flat()).toEqual([0, 1, 0, 1]);
});

test('text is centred, spans the body, takes its font, and stays text', async () => {
  const [capital, bold, word, dot, markup, empty] = await inPage(() => {
    const renderer = rendererOn('batched');
    const styles = [
      { text: 'H', font: 'sans-serif' },
      { text: 'H', font: 'bold 9px sans-serif' },
      { text: 'HOH HOH' },
      { text: '.' },
      { text: '<b>H</b>' },
      { text: '' },
    ];
    return styles.map((style) => {
      const image = frame(renderer, (shapes) => shapes.sprite(style, 100, 100, 80));
      const lines = Array.from({ length: 200 }, (_, k) => k);
      const span = (isInk) => {
        const inked = lines.filter((a) => lines.some((b) => isInk(a, b)));
        return { size: inked.at(-1) + 1 - inked[0], middle: (inked.at(-1) + 1 + inked[0]) / 2 };
      };
      const red = (x, y) => image.at(x, y)[0] > 127;
      return { area: image.area, x: span(red), y: span((y, x) => red(x, y)) };
    });
  });
  for (const size of [capital.y.size, word.x.size]) expect(Math.abs(size - 156)).toBeLessThanOrEqual(4);
  for (const { x, y } of [capital, word, dot])
    expect(Math.hypot(x.middle - 100, y.middle - 100)).toBeLessThan(2);
  expect(bold.area).toBeGreaterThan(1.3 * capital.area);
  expect(dot.x.size).toBeLessThan(50);
  expect(markup.x.size).toBeGreaterThan(4 * markup.y.size);
  expect(empty.area).toBe(0);
});

test('text is drawn where fonts.check fails for every font, as before Chrome 120', async () => {
  const [area, message] = await inPage(() => {
    document.fonts.check = () => false;
    document.fonts.add(new FontFace('Late Sans', 'url(late.woff2)'));
    const renderer = rendererOn('batched');
    const draw = (font) => frame(renderer, (shapes) => shapes.sprite({ text: 'H', font }, 100, 100, 50)).area;
    return [draw('"DejaVu Sans", sans-serif'), messageOf(() => draw('"late sans", serif'))];
  });
  expect(area).toBeGreaterThan(500);
  expect(message).toContain("font hasn't loaded");
});

test('a loaded image element works, and resolution makes an SVG sharp', async () => {
  const blurs = await inPage(async () => {
    const renderer = rendererOn('batched');
    const image = new Image();
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0h2v4H0" fill="red"/></svg>';
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    return [undefined, 128].map((resolution) => {
      const seen = frame(renderer, (shapes) => shapes.sprite({ image, resolution }, 100, 100, 64));
      const row = Array.from({ length: 200 }, (_, x) => seen.at(x, 100)[0]);
      return [Math.round(seen.area / 128), row.filter((red) => red > 2 && red < 253).length];
    });
  });
  expect(blurs.flat()).toEqual([64, 32, 64, 0]);
});

test('pixel art stays sharp, and a video frame is an image', async () => {
  const blurs = await inPage(() => {
    const renderer = rendererOn('batched');
    const image = new VideoFrame(
      paintImage(8, 8, (x) => [x % 2 ? 255 : 0, 0, 0]),
      { timestamp: 0 },
    );
    return [false, true].map((pixelated) => {
      const seen = frame(renderer, (shapes) => shapes.sprite({ image, pixelated }, 100, 100, 64));
      return Array.from({ length: 200 }, (_, x) => seen.at(x, 100)[0]).filter((red) => red % 255).length;
    });
  });
  expect(blurs).toEqual([7 * 16, 0]);
});

test('setStyles copies a canvas afresh', async () => {
  const reds = await inPage(() => {
    const renderer = rendererOn('batched');
    const styles = [{ image: paintImage(2, 2, () => [200, 0, 0]) }];
    const layer = renderer.createLayer({ styles });
    const red = () => frame(renderer, () => layer.draw(bodies([[100, 100, 9]]))).at(100, 100)[0];
    styles[0].image.getContext('2d').fillRect(0, 0, 2, 2);
    const before = red();
    layer.setStyles(styles);
    return [before, red()];
  });
  expect(reds).toEqual([200, 0]);
});

test('sprites whose text keeps changing hold a bounded atlas, and steady or prepared ones are copied once', async () => {
  const result = await inPage(() => {
    const renderer = rendererOn('gpu');
    const gl = renderer.canvas.getContext('webgl2');
    const { texImage2D, texSubImage2D } = gl;
    const seen = { largest: 0, copies: 0 };
    gl.texImage2D = (...args) => {
      seen.largest = Math.max(seen.largest, args[3] * args[4]);
      texImage2D.apply(gl, args);
    };
    gl.texSubImage2D = (...args) => {
      seen.copies++;
      texSubImage2D.apply(gl, args);
    };
    const show = (text) =>
      frame(renderer, (shapes) => shapes.sprite({ text, resolution: 1024 }, 100, 100, 50));
    const first = show('A');
    for (const letter of 'BCDEFGHKLM') show(letter);
    const distance = show('A').distanceTo(first);
    show('A');
    seen.copies = 0;
    for (let i = 0; i < 3; i++) show('A');
    const { largest, copies } = seen;
    renderer.shapes.prepare([...'BCD'].map((text) => ({ text, resolution: 1024 })));
    seen.copies = 0;
    for (let i = 0; i < 2; i++) frame(renderer, () => {});
    show('B');
    return { largest, copies: copies + seen.copies, distance };
  });
  expect(result).toMatchObject({ copies: 0, distance: 0 });
  // All eleven letters would take twice this.
  expect(result.largest).toBeLessThanOrEqual(8 * 1024 ** 2);
});

test('a picture that is not loaded, tainted, too large or misdescribed is refused by name', async () => {
  // Another port is another origin.
  const elsewhere = createServer((_, response) => {
    response.writeHead(200, {
      'content-type': 'image/svg+xml',
      'cross-origin-resource-policy': 'cross-origin',
    });
    response.end('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>');
  });
  await new Promise((ready) => elsewhere.listen(0, '127.0.0.1', ready));
  onTestFinished(() => elsewhere.close());
  const { messages, kept } = await inPage(async (port) => {
    const renderer = rendererOn('batched');
    const image = paintImage(4, 4, () => [255, 0, 0]);
    const layer = renderer.createLayer({ styles: [{ image }] });
    const load = (src) => Object.assign(new Image(), { src });
    const [foreign, broken] = [load(`http://127.0.0.1:${port}/a`), load('data:image/png,')];
    await Promise.allSettled([foreign.decode(), broken.decode()]);
    const closed = await createImageBitmap(image);
    closed.close();
    document.fonts.add(new FontFace('Late', 'url(late.woff2)'));
    const strip = paintImage(1024, 1, () => [0, 0, 0]);
    const pole = paintImage(1, 1024, () => [0, 0, 0]);
    const messages = [
      { image: load('pending.png') },
      { image: broken },
      { image: closed },
      { image: document.createElement('video') },
      { image: foreign },
      { image: new OffscreenCanvas(9000, 1) },
      { image: 'logo.png' },
      { image, frame: [2, 2, 4, 4] },
      { image, resolution: 0 },
      { text: 8 },
      { text: 'a', font: '?!' },
      { text: 'a', font: 'Late' },
      { color: 0 },
    ].map((style) => messageOf(() => layer.setStyles([{ image }, style])));
    messages.push(
      messageOf(() => layer.setStyles([strip, pole].map((image) => ({ image, resolution: 8192 })))),
      messageOf(() => renderer.shapes.sprite({ image: closed }, 0, 0, 1)),
    );
    return { messages, kept: frame(renderer, () => layer.draw(bodies([[100, 100, 10]]))).area };
  }, elsewhere.address().port);
  const expected = [
    ...Array(4).fill(/^styles\[1\].image hasn't loaded/),
    /^styles\[1\].image .*tainted.*crossOrigin/,
    /^styles\[1\] is too large: 9000×1 .*8192/,
    /^styles\[1\].image must be .* got logo.png/,
    /^styles\[1\].frame .*4×4, got \[2,2,4,4\]/,
    /^styles\[1\].resolution/,
    /^styles\[1\].text must be a string/,
    /^styles\[1\].font must be/,
    /^styles\[1\].font hasn't loaded/,
    /needs an image or text/,
    /^styles\[1\] doesn't fit/,
    /^style.image hasn't loaded/,
  ];
  expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect(kept).toBe(400);
});
