import * as render from '../../../src/render/index.ts';

Object.assign(window, render);
