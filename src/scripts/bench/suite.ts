import type { GatewayClient } from '../harness/client';
import type { RealEditor } from '../harness/editor';
import type { EditorWindow } from '../harness/editor-window';
import type { Sandbox } from '../harness/sandbox';
import type { Served } from '../harness/serve';
import type { Work } from './measure';

export type BenchHost = 'headless' | 'vscode';

export interface Comparison {
  readonly work: Work;
  /** What the work is measured against, by name. Default: an MCP `ping`. */
  readonly floor?: readonly [name: string, work: Work];
  /** The highest ratio of work to floor that meets the goal. */
  readonly target?: number;
  readonly runs?: number;
}

/** A gateway from the build, running in another process on the sandbox's workspace, and ways to record figures. */
export interface Bench {
  readonly host: BenchHost;
  readonly sandbox: Sandbox;
  readonly gateway: GatewayClient;
  /** The process that runs the gateway. */
  readonly pid: number;
  readonly served?: Served;
  readonly editor?: RealEditor;
  readonly window?: EditorWindow;
  /** Times the work in turns with its floor, and records the ratio of their medians. */
  compare(name: string, comparison: Comparison): Promise<void>;
  /** Records any other figure. `target` is the highest value that meets the goal. */
  record(name: string, value: number, unit: string, target?: number): void;
}

/** The default export of a file in `suites/`. */
export interface Suite {
  /** Default: both. */
  readonly hosts?: readonly BenchHost[];
  /** Runs only when it is named, as a long one should. */
  readonly onRequest?: boolean;
  /** Fills the workspace before the gateway starts. */
  prepare?(sandbox: Sandbox): Promise<void>;
  run(bench: Bench): Promise<void>;
}
