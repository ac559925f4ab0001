# Untried under a container engine. See docs/operations.md#containers.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund && rm -rf .next/cache
# COPY keeps modes, and a clone made under a strict umask would be closed to the user `node`.
RUN chmod -R a+rX .

# Debian, because the embedded database's lock needs util-linux's flock.
FROM node:22-bookworm-slim
ENV NODE_ENV=production COUNTERSIGN_DATA=/data PORT=3000
WORKDIR /app
COPY --from=build /app/package.json /app/THIRD-PARTY-LICENSES ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/.next .next
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/drizzle drizzle
COPY --from=build /app/examples/packs examples/packs
COPY --from=build /app/packs packs
COPY --from=build /app/public public
RUN install -d -o node -g node -m 700 /data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/ready`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/bin/countersign.js"]
CMD ["serve", "--host", "0.0.0.0"]
