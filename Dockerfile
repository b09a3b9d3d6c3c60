FROM node:20-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

FROM node:20-bookworm-slim
# For browser tests.
RUN apt-get update && apt-get install -y --no-install-recommends chromium-headless-shell fonts-liberation && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/bin/greenroom.js /usr/local/bin/greenroom && install -d -o node -g node /data
USER node
ENV HOST=0.0.0.0 GREENROOM_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
CMD ["greenroom", "serve"]
