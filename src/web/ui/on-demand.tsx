import { Component, Suspense, type ReactNode } from 'react';
import { Failure } from './failure';
import { Loading } from './loading';

/** Holds a part whose code loads on first use. If that fails, the rest of the page and its unsaved text stay. */
export class OnDemand extends Component<{ readonly children: ReactNode }, { readonly error?: unknown }> {
  override state: { readonly error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error) return <Failure error={this.state.error} />;
    return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
  }
}
