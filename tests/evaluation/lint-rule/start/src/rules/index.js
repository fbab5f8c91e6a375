import bareAddress from "./bare-address.js";
import trailingSpace from "./trailing-space.js";

export const RULES = [trailingSpace, bareAddress];
