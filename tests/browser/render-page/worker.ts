/** Draws on the canvas that it is sent, from a loop, and reports once the loop has stepped. */
import { Renderer } from '../../../src/render/index.ts';
import { Loop } from '../../../src/runtime/loop.ts';
import { rigids } from './rigids.ts';

self.onmessage = ({ data: { canvas, image } }) => {
  const renderer = new Renderer(canvas);
  const sizes = [[canvas.width, canvas.height]];
  renderer.resize(200, 100, 2);
  sizes.push([canvas.width, canvas.height]);
  renderer.camera.fit(0, 0, 20, 10);
  const layer = renderer.createLayer({ styles: [{ image }, { text: '█', color: '#0f0' }] });
  const [x, y, radius] = [
    [5, 15],
    [5, 5],
    [4, 4],
  ].map((values) => Float32Array.from(values));
  const crates = renderer.createRigidLayer({ styles: [{ image }] });
  let stepped = false;
  const loop = new Loop({
    step() {
      stepped = true;
      loop.stop();
    },
    draw() {
      renderer.begin('#00f');
      layer.draw({ count: 2, x, y, radius, look: Uint32Array.of(0, 1) });
      crates.draw(rigids([[0, 5, 0, 0, { box: [0, -1, 1, 2] }]]));
      renderer.shapes.text('█', 19.5, 5, 1, 'yellow', { align: 'center', baseline: 'middle' });
      renderer.end();
      if (!stepped) return;
      const gl = canvas.getContext('webgl2');
      const pixels = [10, 100, 200, 300, 390].map((column) => {
        const rgba = new Uint8Array(4);
        gl.readPixels(column, 100, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
        return rgba.join();
      });
      self.postMessage({ sizes, pixels, point: renderer.camera.toWorld(50, 20) });
    },
  });
  loop.start();
};
