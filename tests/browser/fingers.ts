/** Real touches, through the DevTools protocol. Each finger has a number, and a place in the window. */
import { frames } from './arcade-helpers.ts';

export async function useFingers(page) {
  const tools = await page.context().newCDPSession(page);
  const fingers = new Map();
  const send = async (type, touchPoints) => {
    await tools.send('Input.dispatchTouchEvent', { type, touchPoints });
    // The browser holds moves back until the next frame.
    await frames(page, 1);
  };
  const place = (type, id, { x, y }) => send(type, [...fingers.set(id, { id, x, y }).values()]);
  const hand = {
    down: (id, at) => place('touchStart', id, at),
    move: (id, to) => place('touchMove', id, to),
    up(id) {
      const finger = fingers.get(id);
      fingers.delete(id);
      return send('touchEnd', [finger]);
    },
    async tap(id, at) {
      await hand.down(id, at);
      await hand.up(id);
    },
  };
  return hand;
}

export async function centreOf(page, name, role = 'button') {
  const { x, y, width, height } = await page.getByRole(role, { name, exact: true }).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
