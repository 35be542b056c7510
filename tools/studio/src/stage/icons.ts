// The picture for each of the usual mood icons: a colour, and a path in a square of 24.
import { Glossary } from "../words";

const ICONS = new Glossary<[string, string]>({
  "heart love": ["#e8467c", "M12 21C5 15.5 3 12 3 8.5a4.6 4.6 0 0 1 9-1.3 4.6 4.6 0 0 1 9 1.3c0 3.5-2 7-9 12.5z"],
  "sweat fear tear sad": ["#2f8fdd", "M12 2c4 6 7 9 7 13a7 7 0 0 1-14 0c0-4 3-7 7-13z"],
  "anger angry": ["#d8322a", "M14 1 4 14h6l-2 9 12-14h-7z"],
  "envy eye": [
    "#2c9447",
    "M1 12q11-14 22 0-11 14-22 0zm7 0a4 4 0 1 0 8 0 4 4 0 0 0-8 0zm2 0a2 2 0 1 1 4 0 2 2 0 0 1-4 0z",
  ],
  "star joy happy": ["#e09c12", "m12 2 3 7 7.5.6-5.7 5 1.7 7.4-6.5-4-6.5 4 1.7-7.4-5.7-5L9 9z"],
});

export const iconOf = (name: string | null): [string, string] =>
  ICONS.find(name ?? "") ?? ["#7b5fc9", "M9.5 2h5l-1 13h-3zM12 17a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5z"];
