export function gap({ player, target }) {
  return Math.abs(target.x - player.x) + Math.abs(target.y - player.y);
}

/** The key that closes the wider of the two gaps, which drives the target into a corner. */
export function closeIn({ player, target }) {
  const dx = target.x - player.x;
  const dy = target.y - player.y;
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? 'KeyD' : 'KeyA';
  return dy > 0 ? 'KeyS' : 'KeyW';
}
