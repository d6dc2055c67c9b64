ARG BASE=docker.io/library/node:24-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build -- manager

FROM ${BASE}
# With no package.json beside it, the extension is what makes it an ES module.
COPY --from=build /src/dist/manager.js /app/manager.mjs
# A number, so that the kubelet can verify runAsNonRoot.
USER 65532:65532
EXPOSE 8080 8081
ENTRYPOINT ["node", "/app/manager.mjs"]
