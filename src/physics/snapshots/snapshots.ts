/** Saves and restores a whole world: its options, its columns and its terrain. */

import { checkFeaturesFit } from '../core/backend.ts';
import { type Config, readConfig, writeSettings } from '../core/config.ts';
import { SavedColumns, saveColumns } from '../core/snapshot.ts';
import { columnOf, decode, encode, type NamedColumns, orDamaged } from '../core/snapshot-format.ts';
import type { Systems } from '../systems.ts';
import { worldTables } from '../tables.ts';
import type { Wall } from '../terrain/terrain.ts';
import type { WorldOptions } from '../types.ts';
import { fromVersion2 } from './version-2.ts';

export interface Snapshot {
  config: Config;
  walls: Wall[];
  columns: NamedColumns;
}

export function saveSnapshot(systems: Systems, earlier?: Uint8Array): Uint8Array<ArrayBuffer> {
  const { store, config, terrainSaver, rigid } = systems;
  rigid.bodies.wakeIslands();
  const columns = saveColumns(store, systems.listsOf(store.world.features[0]));
  return encode({ config, walls: terrainSaver.save(columns) }, columns, earlier);
}

export function openSnapshot(bytes: Uint8Array | ArrayBuffer): Snapshot {
  const decoded = decode(bytes);
  return orDamaged(() => {
    const { header, columns } = decoded.version === 2 ? fromVersion2(decoded) : decoded;
    return { config: readConfig(header.config as WorldOptions), walls: header.walls as Wall[], columns };
  });
}

/** It checks all before it changes anything. The world keeps its own capacity, or goes on growing. */
export function restoreSnapshot(systems: Systems, { config, walls, columns }: Snapshot): void {
  const { store, bodies, rigid } = systems;
  const lists = systems.listsOf(orDamaged(() => columnOf(columns, 'world.features', Int32Array)[0]));
  const { capacity } = systems.config;
  const saved = orDamaged(() => new SavedColumns(columns, worldTables(1), lists));
  const restoreTerrain = orDamaged(() => systems.terrainSaver.open(walls, columns, config));
  const needed = Math.max(config.capacity ?? 0, saved.capacity);
  if (capacity !== undefined && capacity < needed) {
    throw new RangeError(
      `the snapshot needs a capacity of ${needed}, and this world's is ${capacity}: open it with World.from`,
    );
  }
  checkFeaturesFit(store.tables, saved.features);
  bodies.makeRoom(saved.capacity, saved.features);

  for (const list of Object.values(rigid.lists)) list.count = 0;
  saved.restore(store, lists);
  Object.assign(systems.config, config, { capacity });
  writeSettings(store, config);
  restoreTerrain();
  bodies.restored();
  rigid.restored();
  // The last step no longer describes the world.
  store.grid.sizes.fill(0);
}
