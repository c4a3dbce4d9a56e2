/** The middle of a round's picture, for each kind of ending. */

import { COLORS } from "../../generated/palette.js";
import { t } from "../i18n.js";
import { laneColor } from "../players.js";
import { column, figure, panel, row, runsOf, text, within } from "./blocks.js";

/** @import { Mood } from "../character.js" */
/** @import { Block } from "./blocks.js" */
/** @import { Group, Person, Summary } from "./summary.js" */

/** With more names than this a picture is no longer read. The rest are counted. */
const MAX_NAMES = 120;
const MAX_IN_SPOTLIGHT = 8;
const MAX_BYSTANDERS = 10;
const MAX_BELOW_PODIUM = 8;
const STEPS = [COLORS.gold, "#dfe3ea", "#f0c9a0"];
const CENTRED = /** @type {const} */ ({ align: 0.5 });
const QUIET = /** @type {const} */ ({ color: COLORS.muted, weight: 600, align: 0.5 });

/**
 * @param {Summary} summary
 * @param {number} width
 */
export function answerOf(summary, width) {
  const draw = { picked, teams, podium, order: list, list }[summary.kind];
  const caption = summary.caption && banner(summary.caption, 52, width);
  return column([caption, draw(summary, width)], 32, 0.5);
}

/** @type {(summary: Summary, width: number) => Block} */
function picked(summary, width) {
  const { groups, rest, mood = "cheer" } = summary;
  const count = groups.flatMap(({ people }) => people).length;
  if (count > MAX_IN_SPOTLIGHT) return (groups.length > 4 ? list : teams)(summary, width);
  const across = count <= 4 ? count : Math.ceil(count / 2);
  const cell = Math.floor(width / across) - 16;
  const size = Math.min(cell, count <= 4 ? 330 : 170);
  const hasOnePrize = groups.length === 1;
  const stars = groups.flatMap(({ title, people }) =>
    people.map(({ player, name }) => {
      const words = [text(name, size / 3, cell, CENTRED), !hasOnePrize && banner(title, 36, cell)];
      return within(column([figure(player, mood, size), ...words], 6, 0.5), cell, 0.5);
    }),
  );
  const rows = runsOf(stars, across).map((run) => row(run, 16, 0));
  const prize = hasOnePrize && banner(groups[0].title, 72, width);
  return column(
    [prize, ...rows, rest && bystanders(rest, mood === "scream" ? "cheer" : "calm", width)],
    22,
    0.5,
  );
}

/** Those who were not picked, by name while they are few. @type {(group: Group, mood: Mood, width: number) => Block} */
function bystanders({ title, people }, mood, width) {
  const shown = people.slice(0, MAX_BYSTANDERS);
  const who =
    people.length > shown.length
      ? t("lobby.players", { count: people.length })
      : shown.map(({ name }) => name).join(", ");
  const figures = shown.map(({ player }) => figure(player, mood, 76));
  return column([row(figures, 4), text(`${title} : ${who}`, 30, width, QUIET)], 4, 0.5);
}

/** A card for each group, in its own colour. @type {(summary: Summary, width: number) => Block} */
function teams({ groups }, width) {
  const { shown, more } = firstOf(groups);
  const across = shown.length <= 3 ? shown.length : shown.length === 4 ? 2 : 3;
  const inner = (width - 20 * (across - 1)) / across - 40;
  const largest = Math.max(...shown.map(({ people }) => people.length));
  const columns = largest > 6 ? Math.max(1, Math.floor(inner / 200)) : 1;
  const size = columns === 1 && largest * Math.ceil(shown.length / across) <= 6 ? 44 : 30;
  const cards = shown.map(({ title, people }, index) => {
    const color = laneColor(index, false);
    const name = within(text(title, 40, inner - 24, { ...CENTRED, color: COLORS.card }), inner - 24, 0.5);
    const members = people.map((person) => member(person, size, inner / columns));
    const rows = runsOf(members, columns).map((run) => row(run, 0));
    return { color, body: column([panel(name, { fill: color, padding: [12, 6], radius: 14 }), ...rows], 8) };
  });
  const rows = runsOf(cards, across).map((run) => {
    const height = Math.max(...run.map(({ body }) => body.height));
    const framed = run.map(({ color, body }) =>
      panel(within(body, inner, 0, height), { fill: COLORS.card, edge: color, padding: [20, 20] }),
    );
    return row(framed, 20);
  });
  return column([...rows, more && text(more, 30, width, QUIET)], 20, 0.5);
}

/**
 * A line for each person, down one column and then the next.
 * @type {(summary: Summary, width: number, most?: number) => Block}
 */
function list({ kind, groups }, width, most = MAX_NAMES) {
  const { shown, more } = firstOf(groups, most);
  const entries = shown.flatMap(({ people, ...group }) => people.map((person) => ({ ...group, person })));
  const isRanked = kind === "order" || kind === "podium";
  const fewest = kind === "podium" ? 2 : 8;
  const isNarrow = kind === "order" && entries.every(({ person, note }) => !note && person.name.length <= 12);
  const across = entries.length <= fewest ? 1 : entries.length > 24 && isNarrow ? 3 : 2;
  const size = kind === "podium" ? 30 : [44, 32, 28][across - 1];
  const cell = (Math.min(width, across * 720) - 48 - 40 * (across - 1)) / across;
  const places = entries.map(({ title }) => isRanked && text(title, size, cell, { color: COLORS.accent }));
  const indent = Math.max(...places.map((place) => (place ? place.width + 8 : 0)));
  const lines = entries.map(({ title, note, person }, index) => {
    const [place, result] = [places[index], isRanked ? note : title];
    const after = result && text(result, size, cell * 0.45, { color: COLORS.accent, align: 1 });
    const left = cell - indent - (after ? after.width : 0);
    return row([place && within(place, indent, 0.5), member(person, size, left), after], 0);
  });
  const columns = runsOf(lines, Math.ceil(lines.length / across)).map((run) => column(run, size / 6));
  const sheet = panel(row(columns, 40, 0), { fill: COLORS.card, edge: COLORS.ink, padding: [24, 20] });
  return column([sheet, more && text(more, 30, width, QUIET)], 16, 0.5);
}

/** The first three on steps, the winner in the middle. @type {(summary: Summary, width: number) => Block} */
function podium(summary, width) {
  const cell = Math.floor(width / 3) - 24;
  const [first, second, third] = summary.groups.slice(0, 3).map(({ title, note, people: [person] }) => {
    const place = Math.min(3, Number(title)) - 1;
    const words = column([text(title, 64, cell), note && text(note, 30, cell, { weight: 600 })], 0, 0.5);
    const look = { fill: STEPS[place], edge: COLORS.ink, radius: 14 };
    const step = panel(within(words, cell, 0.5, 220 - 50 * place), { ...look, padding: [8, 10] });
    const racer = figure(person.player, place ? "calm" : "cheer", place ? 170 : 230);
    return column([text(person.name, place ? 44 : 60, cell, CENTRED), racer, step], 0, 0.5);
  });
  const others = summary.groups.slice(3);
  const below = others.length > 0 && list({ ...summary, groups: others }, width, MAX_BELOW_PODIUM);
  return column([row([second, first, third], 8, 1), below], 28, 0.5);
}

/** @type {(person: Person, size: number, width: number) => Block} */
function member({ player, name }, size, width) {
  const face = figure(player, "calm", size * 1.6);
  return within(row([face, text(name, size, width - face.width - 20, { weight: 700 })], 8), width);
}

/** @type {(words: string, size: number, width: number) => Block} */
const banner = (words, size, width) =>
  panel(text(words, size, width - size, CENTRED), {
    fill: COLORS.gold,
    edge: COLORS.ink,
    padding: [size / 2, size / 8],
    radius: size / 3,
  });

/**
 * The groups as far as `most` people, and the words for those who are left out.
 * @param {Group[]} groups
 */
function firstOf(groups, most = MAX_NAMES) {
  let room = most;
  const shown = groups.flatMap((group) => {
    const people = group.people.slice(0, Math.max(0, room));
    room -= group.people.length;
    return people.length ? [{ ...group, people }] : [];
  });
  return { shown, more: room < 0 ? t("record.and_more", { count: -room }) : "" };
}
