import { DATABRICKS_DOMAINS, parseHost, refuseHost } from '.';

it.each([
  ['dbc-1.cloud.databricks.com', DATABRICKS_DOMAINS],
  ['ADB-1.2.azuredatabricks.net./?o=1', DATABRICKS_DOMAINS],
  ['1.2.gcp.databricks.com', DATABRICKS_DOMAINS],
  ['dod.cloud.databricks.mil', DATABRICKS_DOMAINS],
  ['Acme.databricks.com/?o=1', DATABRICKS_DOMAINS],
  ['dbx.corp.test:8443', [' .Corp.test']],
  ['http://127.0.0.1:81', ['127.0.0.1']],
])('allows %s', (host, suffixes) => expect(refuseHost(parseHost(host), suffixes)).toBeUndefined());

it.each([
  ['notazuredatabricks.net', DATABRICKS_DOMAINS],
  ['dbc-1.cloud.databricks.com.other.test', DATABRICKS_DOMAINS],
  ['databricks.com', DATABRICKS_DOMAINS],
  ['community.databricks.com.', DATABRICKS_DOMAINS],
  ['a.dev.databricks.com', DATABRICKS_DOMAINS],
  ['acme.databricks.com.other.test', DATABRICKS_DOMAINS],
  ['acme-databricks.com', DATABRICKS_DOMAINS],
  ['acme.databricks.com', ['cloud.databricks.com']],
  ['other.test/.cloud.databricks.com', DATABRICKS_DOMAINS],
  ['http://127.0.0.1:81', DATABRICKS_DOMAINS],
  ['http://127.0.0.1:81', ['0.0.1']],
  ['other.test..', ['', '.']],
  ['dbc-1.cloud.databricks.com', []],
])('refuses %s, given %j', (host, suffixes) =>
  expect(refuseHost(parseHost(host), suffixes)).toMatch(/not among the allowed hosts.*--allowed-hosts/),
);
