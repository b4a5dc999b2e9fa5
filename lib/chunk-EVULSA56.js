import {
  Expression,
  insertedBy
} from "./chunk-6LXSYNPU.js";
import {
  settingsSchema
} from "./chunk-J7EPWI3D.js";
import {
  PLUGIN_NAME
} from "./chunk-OSF3N2RZ.js";
import {
  namesSwitch,
  ownKey
} from "./chunk-WC3IDWLI.js";
import {
  isRecord
} from "./chunk-EH7HFL5E.js";

// src/setup/own-row.ts
var PLUGIN_ROW = { id: PLUGIN_NAME, name: PLUGIN_NAME, schema: settingsSchema, shipsDisabled: false };
var ROW_KEYS = ["config", "disabled", "id", "name", "insert", "group", "inject", "isolate", "intercept"];
var ignoredKeys = (row) => Object.keys(row).filter((key) => !ROW_KEYS.includes(key));
function takeOverrides({ schema }, own, { patch, row }) {
  function takeBeside(holder, key) {
    own.beside[key] = holder[key];
    own.besidePlaces[key] = { patch, row: holder };
  }
  if ("config" in row) {
    own.config = row.config;
    own.configFile = patch.file;
    own.configPlace = { patch, row };
  }
  if ("disabled" in row) {
    own.mayBeDisabled = row.disabled instanceof Expression;
    own.disabled = !own.mayBeDisabled && Boolean(row.disabled);
    own.disabledFile = patch.file;
  }
  for (const key of ignoredKeys(row)) {
    const value = row[key];
    if (ownKey(schema, key)) {
      takeBeside(row, key);
    } else if (isRecord(value)) {
      for (const name of Object.keys(value)) if (namesSwitch(schema, name)) takeBeside(value, name);
    }
  }
}
function readOwnRow(shipped, { profile, bundled, users }) {
  const own = {
    id: shipped.id,
    mounted: profile.bundles.some(({ name }) => name === PLUGIN_NAME),
    config: void 0,
    beside: {},
    besidePlaces: {},
    disabled: shipped.shipsDisabled,
    mayBeDisabled: false,
    mentions: []
  };
  function meet(patch, row, outcome) {
    own.mentions.push({ patch, row, outcome });
    if (outcome === "taken") takeOverrides(shipped, own, { patch, row });
  }
  function takeInsert(patch, row) {
    if (row.id !== own.id && row.name !== shipped.name) return;
    if (own.mounted) return meet(patch, row, row.id === own.id ? "same-id" : "second-copy");
    Object.assign(own, { id: typeof row.id === "string" ? row.id : own.id, mounted: true, disabled: false });
    meet(patch, row, "taken");
  }
  for (const patch of [...bundled, ...users]) {
    for (const row of patch.rows) {
      if (row.id !== own.id) insertedBy(row).forEach((inserted) => takeInsert(patch, inserted));
      else if (row.insert) meet(patch, row, "has-insert");
      else meet(patch, row, row.name && row.name !== shipped.name ? "other-name" : "taken");
    }
  }
  return own;
}

export {
  PLUGIN_ROW,
  ignoredKeys,
  readOwnRow
};
