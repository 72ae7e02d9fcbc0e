import { World } from '../../../src/index.ts';
import { simulate } from './simulate.ts';

Object.assign(window, { World, simulate });
