import { posix } from 'node:path';
import type { Json } from '@brickyard/databricks';
import { fieldOf, listOf, textOf } from '../settings/shape';
import type { Target } from './store';

const LANGUAGES = new Map([
  ['.py', 'PYTHON'],
  ['.scala', 'SCALA'],
  ['.sql', 'SQL'],
  ['.r', 'R'],
]);

const HEADER = /^(?:#|\/\/|--) Databricks notebook source(?:\n|$)/;

const textIn = (content: Uint8Array): string => new TextDecoder().decode(content).replaceAll('\r\n', '\n');

/** What the format AUTO would decide. It drops a notebook's extension, and the path must be known beforehand. */
export function resolveAuto(path: string, content: Buffer | undefined): Target {
  const extension = posix.extname(path);
  const bare = path.slice(0, path.length - extension.length);
  const language = LANGUAGES.get(extension.toLowerCase());
  if (extension.toLowerCase() === '.ipynb') return { path: bare, settings: { format: 'JUPYTER' } };
  if (language && content && HEADER.test(textIn(content)))
    return { path: bare, settings: { format: 'SOURCE', language } };
  return { path, settings: { format: 'RAW' } };
}

/** Databricks adds a header line, and keeps neither line endings nor blank lines at the ends. */
export function sourceEssence(content: Buffer): string {
  return textIn(content).replace(HEADER, '').trim();
}

/** The cells alone, since Databricks adds metadata and outputs. What is no notebook stays as it is. */
export function jupyterEssence(content: Buffer): string {
  const text = textIn(content);
  try {
    const cells = listOf(JSON.parse(text) as Json, 'cells').map((cell) => {
      const source = [fieldOf(cell, 'source')].flat().filter((line) => typeof line === 'string');
      return [textOf(cell, 'cell_type'), source.join('').trim()];
    });
    return cells.length > 0 ? JSON.stringify(cells) : text;
  } catch {
    return text;
  }
}
