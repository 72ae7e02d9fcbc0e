/** Times frames on the GPU. Results come some frames late, so a few queries take turns. */

interface TimerExtension {
  TIME_ELAPSED_EXT: number;
  GPU_DISJOINT_EXT: number;
}

/** Frames that may await a result. Further ones go untimed. */
const QUERIES = 4;

export class GpuTimer {
  /** The latest result, or undefined where the browser has no timer. */
  ms: number | undefined;
  private readonly gl: WebGL2RenderingContext;
  private readonly extension: TimerExtension | null;
  private readonly queries: WebGLQuery[];
  private started = 0;
  private read = 0;
  private running = false;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.extension = gl.getExtension('EXT_disjoint_timer_query_webgl2');
    this.queries = Array.from({ length: this.extension ? QUERIES : 0 }, () => gl.createQuery());
  }

  begin(): void {
    const { gl, extension } = this;
    if (!extension || this.running) return;
    while (this.read < this.started) {
      const query = this.queries[this.read % QUERIES];
      if (!gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) break;
      if (!gl.getParameter(extension.GPU_DISJOINT_EXT)) {
        this.ms = gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6;
      }
      this.read++;
    }
    this.running = this.started - this.read < QUERIES;
    if (this.running) gl.beginQuery(extension.TIME_ELAPSED_EXT, this.queries[this.started++ % QUERIES]);
  }

  end(): void {
    if (this.extension && this.running) this.gl.endQuery(this.extension.TIME_ELAPSED_EXT);
    this.running = false;
  }

  dispose(): void {
    this.end();
    for (const query of this.queries) this.gl.deleteQuery(query);
  }
}
