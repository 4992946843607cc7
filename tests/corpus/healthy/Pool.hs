-- Waves of threads that all finish.
import Control.Concurrent
import Control.Monad
import Work

main :: IO ()
main = forM_ [1 .. 12] $ \wave -> do
  start <- newEmptyMVar
  results <- forM [1 .. 2000] $ \i -> do
    result <- newEmptyMVar
    _ <- work 100 (wave * i) `seq` forkIO (readMVar start >> (putMVar result $! work 100 (wave + i)))
    pure result
  putMVar start ()
  mapM takeMVar results >>= print . sum
