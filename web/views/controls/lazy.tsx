// A view whose code is fetched when it is first shown.

import type { ComponentType } from "preact";
import { useQuery } from "./query";

export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props) {
    const { error } = useQuery(async () => void (Loaded ??= await load()), []);
    if (error) return <p class="banner error">This view could not be loaded: {error}</p>;
    return Loaded ? <Loaded {...props} /> : null;
  };
}
