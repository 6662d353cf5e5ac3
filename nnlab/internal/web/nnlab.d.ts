/**
 * Fills `view`, which then takes the place of an output's static form, `still`, except
 * in print. If the function throws or rejects, the static form stays. The exports of
 * the assets that the output needs come by name.
 */
type NnlabWidget = (
  view: HTMLElement,
  data: any,
  context: { assets: Record<string, any>; still: HTMLElement },
) => void | Promise<void>;

interface NnlabLive {
  /** Registers a widget under the name that web.Output is given. */
  widget(name: string, make: NnlabWidget): void;
  /** Brings an output to life, once. It then has the attribute data-nnlab-ready. */
  mount(output: HTMLElement): Promise<void>;
  /** Called by each asset as it loads. */
  define(name: string, css: string, run: (exports: object, module: object) => void): void;
  /** Tells where the assets that can be had are served. */
  serve(addresses: Record<string, string>): void;
}

declare var nnlabLive: NnlabLive;
declare var nnlabLoading: Promise<unknown> | undefined;
/** What an asset offers to the widgets that need it. */
declare var exports: Record<string, any>;
