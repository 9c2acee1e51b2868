/** What the map shows: a space, or else the universe with that space behind it. */
export interface Place {
  space: string;
  universe: boolean;
}

export function readFragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function replaceFragment(fragment: URLSearchParams): void {
  history.replaceState(null, "", `#${fragment}`);
}

/** Keeps the place in the address, as `#space=valley` or `#view=universe`, so that Back and a reload return to it. */
export class Address {
  /** The place that the address names. */
  place = readPlace();
  /** Whether the map is on its way to a place that the address named, as after opening the page or pressing Back. */
  #isFollowing = true;

  /** `onChange` is called when the user goes back or forward, or edits the address. */
  constructor(onChange: (place: Place) => void) {
    addEventListener("hashchange", () => {
      this.place = readPlace();
      this.#isFollowing = true;
      onChange(this.place);
    });
  }

  /** Records where the map has arrived. That adds an entry to the history unless the address itself led there. */
  record(place: Place): void {
    if (place.space !== this.place.space || place.universe !== this.place.universe) {
      const fragment = readFragment();
      fragment.delete("space");
      fragment.delete("view");
      if (place.space) fragment.set("space", place.space);
      if (place.universe) fragment.set("view", "universe");
      if (this.#isFollowing) replaceFragment(fragment);
      else history.pushState(null, "", `#${fragment}`);
    }
    this.place = place;
    this.#isFollowing = false;
  }
}

function readPlace(): Place {
  const fragment = readFragment();
  return { space: fragment.get("space") ?? "", universe: fragment.get("view") === "universe" };
}
