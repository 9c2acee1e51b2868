import type { Frame, Scope } from "teem-client";
import { byId, element, formatCount, meter, notify, patchChildren } from "./dom.js";

/** Shows the local player's health and inventory, and announces the items that it receives, its death and revival. */
export class PlayerPanel {
  readonly #scope: Scope;
  /** The inventory as of the previous frame, or undefined before the first frame. */
  #inventory: Map<string, number> | undefined;
  #isDead = false;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Is called after a frame has been applied to the scope. */
  onFrame(frame: Frame): void {
    this.#showInventory();
    const { stats, welcome } = this.#scope;
    const health = this.#scope.entity(welcome.player)?.health;
    if (health === undefined) return;
    const maxHealth = stats.maxHealth ?? 1;
    patchChildren(byId("vitals"), meter("Health", `${health} / ${maxHealth}`, health / maxHealth));
    if (health === 0 && !this.#isDead) notify(this.#describeDeath(frame));
    if (health > 0 && this.#isDead) notify("You have revived.");
    this.#isDead = health === 0;
  }

  #showInventory(): void {
    const { inventory } = this.#scope;
    for (const [item, count] of this.#inventory ? inventory : []) {
      const gained = count - (this.#inventory?.get(item) ?? 0);
      if (gained > 0) notify(`You received ${formatCount(gained)} ${item}.`);
    }
    this.#inventory = new Map(inventory);
    const items = [...inventory].map(([item, count]) => element("li", "", `${formatCount(count)} ${item}`));
    patchChildren(byId("inventory"), items.length > 0 ? items : [element("li", "absent", "empty")]);
  }

  #describeDeath({ hits }: Frame): string {
    const fatal = hits.find((hit) => hit.fatal && hit.id === this.#scope.welcome.player);
    const killer = fatal && this.#scope.entity(fatal.attacker);
    return killer ? `You were killed by ${killer.name || `the ${killer.archetype}`}.` : "You have died.";
  }
}
